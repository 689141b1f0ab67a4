import { groupBy, indexes } from '../../collections.js';
import type { Dataset, ExclusionReason } from '../../generated/prisma/client.js';
import { type DenseMatrix, matrixFromRows, rowOf } from '../../methods/DenseMatrix.js';
import { gather, moments } from '../../methods/statistics/moments.js';
import { type Progress, startPart } from '../../Progress.js';
import { streamRows } from '../../store/matrixBlocks.js';
import type { Store } from '../../store/Store.js';
import type { Threads } from '../../Threads.js';
import { counted, listed } from '../../wording.js';
import { Ledger } from './Ledger.js';
import { type Library, librarySizes } from './librarySizes.js';
import type { MatrixPlan } from './MatrixPlan.js';
import { compareRows, type MatrixRow, type RowDescription } from './MatrixRow.js';
import { highestRow, type StoredRow, sumRows } from './mergeRows.js';
import { type ResolvedFilter, type ResolvedRow, resolveFilter, resolveRows } from './resolveRows.js';
import { transformFor } from './transformFor.js';

export interface ScanOptions {
  /** The columns that may decide which rows are kept and how they are scaled; all, by default. */
  training?: readonly number[];
  progress?: Progress;
}

export interface Scan {
  /** In the order in which genes become complete in the file. */
  rows: AsyncIterable<MatrixRow>;
  /** Complete once `rows` is consumed. */
  ledger: Ledger;
  /** Null unless the values are counts. */
  libraries: Library[] | null;
}

export interface BuiltMatrix extends Omit<Scan, 'rows'> {
  /** In an order that does not depend on the file's. Their values are views of `matrix`. */
  rows: MatrixRow[];
  matrix: DenseMatrix;
}

interface Machinery {
  store: Store;
  threads: Threads;
}

type Pass = Required<ScanOptions> & Omit<Scan, 'rows'>;

const VALUES_PER_SLAB = 4096;

/** Cuts short rows from shared slabs, since a buffer of its own costs a row more than all else that is done to it. */
function createRowAllocator(length: number): () => Float64Array {
  let slab = new Float64Array(0);
  let used = 0;
  return () => {
    if (used === slab.length) [slab, used] = [new Float64Array(length * Math.ceil(VALUES_PER_SLAB / length)), 0];
    return slab.subarray(used, (used += length));
  };
}

/** Takes a dataset through the steps of a plan: samples, genes, merging, transform and filters. */
export class MatrixSource {
  /** TMM is slow, and a fold is scanned once for its test and once for its forests. */
  private lastLibraries?: { training: readonly number[]; libraries: Library[] };

  private constructor(
    private readonly machinery: Machinery,
    private readonly plan: MatrixPlan,
    readonly dataset: Dataset,
    private readonly rows: ResolvedRow[],
    private readonly filters: ResolvedFilter[],
    private readonly oneRowPerGene: boolean,
  ) {}

  /** With `keepAllRows`, rows learn their genes but are neither merged nor dropped for lacking one. */
  static async load(machinery: Machinery, plan: MatrixPlan, { keepAllRows = false } = {}): Promise<MatrixSource> {
    const { db } = machinery.store;
    const dataset = await db.dataset.findUniqueOrThrow({ where: { id: plan.datasetId } });
    const rows = await resolveRows(db, plan);
    const filters = await Promise.all(plan.geneFilters.map((f) => resolveFilter(db, plan.annotationSetId, f, rows)));
    return new MatrixSource(machinery, plan, dataset, rows, filters, plan.annotationSetId !== null && !keepAllRows);
  }

  /** How many rows a scan can give at most. */
  mostRows(): number {
    const rows = this.oneRowPerGene ? new Set(this.rows.map(({ gene }) => gene?.id)).size : this.rows.length;
    return Math.min(rows, this.plan.topVariable ?? Infinity);
  }

  /** Streams the matrix, holding only the rows of genes that are not yet complete. */
  async scan({ training = indexes(this.plan.samples.length), progress = () => {} }: ScanOptions = {}): Promise<Scan> {
    const { plan } = this;
    const libraries = this.dataset.valueKind === 'COUNTS' ? await this.libraries(training) : null;
    const pass = (from: number, to: number): Pass => ({
      ...{ training, libraries, ledger: this.newLedger() },
      progress: startPart(progress, from, to),
    });
    const wanted = plan.topVariable === null ? null : await this.mostVariable(plan.topVariable, pass(0, 0.5));
    const last = pass(wanted ? 0.5 : 0, 1);
    return { rows: this.filteredRows(last, wanted), ledger: last.ledger, libraries };
  }

  async build(options: ScanOptions = {}): Promise<BuiltMatrix> {
    const scan = await this.scan(options);
    const rows: MatrixRow[] = [];
    for await (const row of scan.rows) rows.push(row);
    const values = rows.sort(compareRows).map((row) => row.values);
    const matrix = matrixFromRows(values, this.plan.samples.length);
    return { ...scan, matrix, rows: rows.map((row, index) => ({ ...row, values: rowOf(matrix, index) })) };
  }

  private async libraries(training: readonly number[]): Promise<Library[]> {
    if (this.lastLibraries?.training !== training) {
      this.lastLibraries = {
        training,
        libraries: await librarySizes(this.machinery, this.dataset, this.plan, training),
      };
    }
    return this.lastLibraries.libraries;
  }

  private newLedger(): Ledger {
    const { rowCount, sampleCount } = this.dataset;
    const repaired = this.rows.filter((row) => row.gene && row.repaired).map((row) => row.identifier);
    const unmatched = this.filters.flatMap((filter) => filter.unmatched);
    const notes = [
      repaired.length > 0 && `Dates that a spreadsheet made of symbols were repaired: ${listed(repaired)}.`,
      unmatched.length > 0 && `The dataset lacks ${counted(unmatched.length, 'requested gene')}: ${listed(unmatched)}.`,
    ].filter((note) => note !== false);
    return new Ledger({ rowsRead: rowCount, samplesRead: sampleCount, samplesUsed: this.plan.samples.length }, notes);
  }

  private async mostVariable(count: number, pass: Pass): Promise<Set<number>> {
    const candidates: RowDescription[] = [];
    for await (const { labels, position, gene, mean, variance } of this.filteredRows(pass, null)) {
      candidates.push({ labels, position, gene, mean, variance });
    }
    candidates.sort((first, second) => second.variance - first.variance || compareRows(first, second));
    return new Set(candidates.slice(0, count).map((candidate) => candidate.position));
  }

  private async *filteredRows(pass: Pass, mostVariable: Set<number> | null): AsyncGenerator<MatrixRow> {
    const { training, ledger } = pass;
    const transform = transformFor(this.dataset.valueKind, pass);
    const filter = (row: StoredRow, sources: ResolvedRow[]): MatrixRow | ExclusionReason => {
      if (!transform(row.values)) return 'LOW_COUNT';
      const { count, mean, variance } = moments(row.values, training);
      if ((training.length - count) / training.length > this.plan.maxMissing) return 'TOO_MANY_MISSING';
      if (variance === 0) return 'CONSTANT';
      if (!this.filters.every((own) => sources.some((source) => own.accepts(source)))) return 'NOT_REQUESTED';
      const { labels, position, gene, values } = row;
      return mostVariable && !mostVariable.has(position)
        ? 'LOW_VARIANCE'
        : { labels, position, gene, values, mean, variance };
    };
    for await (const rows of this.rowsOfEachGene(pass)) {
      const isCounts = this.dataset.valueKind === 'COUNTS';
      const merged = rows.length === 1 ? rows[0] : isCounts ? sumRows(rows) : highestRow(rows, training);
      for (const { position } of rows) if (position !== merged.position) ledger.exclude('MERGED', position);
      const sources = rows.map(({ position }) => this.rows[position]);
      const outcome = filter(merged, sources);
      if (typeof outcome === 'string') ledger.exclude(outcome, merged.position);
      else yield outcome;
    }
  }

  private async *rowsOfEachGene({ ledger, progress }: Pass): AsyncGenerator<StoredRow[]> {
    const expected = groupBy(this.rows, (row) => row.gene?.id);
    const incomplete = new Map<number, StoredRow[]>();
    const newRow = createRowAllocator(this.plan.samples.length);
    let next = 0;
    for await (const stored of streamRows(this.machinery.store.pool, this.dataset)) {
      const { position, label, gene, candidates } = this.rows[next++];
      progress(next / this.rows.length);
      if (this.oneRowPerGene && !gene) {
        ledger.exclude(candidates.length > 0 ? 'AMBIGUOUS' : 'UNMAPPED', position);
        continue;
      }
      const rows = [{ labels: [label], position, gene, values: gather(stored, this.plan.samples, newRow()) }];
      if (this.oneRowPerGene && gene) {
        rows.push(...(incomplete.get(gene.id) ?? []));
        incomplete.set(gene.id, rows);
        if (rows.length < expected.get(gene.id)!.length) continue;
        incomplete.delete(gene.id);
      }
      yield rows;
    }
  }
}
