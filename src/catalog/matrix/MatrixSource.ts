import { indexes } from '../../collections.js';
import type { Dataset, ExclusionReason } from '../../generated/prisma/client.js';
import { createMatrix, type DenseMatrix, reorderRows, rowOf } from '../../methods/DenseMatrix.js';
import { rankWithinColumns } from '../../methods/normalization/rankWithinColumns.js';
import { moments } from '../../methods/statistics/moments.js';
import { type Progress, startPart } from '../../Progress.js';
import { streamRows } from '../../store/matrixBlocks.js';
import { counted, listed } from '../../wording.js';
import { Ledger } from './Ledger.js';
import { type Library, librarySizes, type Machinery } from './librarySizes.js';
import type { MatrixPlan } from './MatrixPlan.js';
import { compareRows, type MatrixRow, type RowDescription } from './MatrixRow.js';
import { highestRow, type StoredRow, sumRows } from './mergeRows.js';
import { type ResolvedFilter, type ResolvedRow, resolveFilter, resolveRows } from './resolveRows.js';
import { rowsOfEachGene } from './rowsOfEachGene.js';
import { transformFor } from './transformFor.js';

export interface LoadOptions {
  /** Rows learn their genes, but are neither merged nor dropped for lacking one. */
  keepAllRows?: boolean;
  /** That of the first scan, so that its TMM factors are computed while the database resolves the rows. */
  training?: readonly number[];
}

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

export interface RowSummary {
  length: number;
  of(values: Float64Array): Float64Array;
}

type ScaledRow = StoredRow & { isExpressed: boolean; isRequested: boolean };
type Pass = Required<ScanOptions> & Omit<Scan, 'rows'>;

/** Takes a dataset through the steps of a plan: samples, genes, merging, transform and filters. */
export class MatrixSource {
  private constructor(
    private readonly machinery: Machinery,
    private readonly plan: MatrixPlan,
    readonly dataset: Dataset,
    private readonly rows: ResolvedRow[],
    private readonly filters: ResolvedFilter[],
    private readonly oneRowPerGene: boolean,
  ) {}

  static async load(
    machinery: Machinery,
    plan: MatrixPlan,
    { keepAllRows, training }: LoadOptions = {},
  ): Promise<MatrixSource> {
    const { db } = machinery.store;
    const dataset = await db.dataset.findUniqueOrThrow({ where: { id: plan.datasetId } });
    const [rows] = await Promise.all([
      resolveRows(db, plan),
      training && plan.normalization === 'TMM' && librarySizes(machinery, dataset, plan, training),
    ]);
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
    const libraries = await this.libraries(training);
    const pass = (from: number, to: number): Pass => ({
      ...{ training, libraries, ledger: this.newLedger() },
      progress: startPart(progress, from, to),
    });
    const wanted = plan.topVariable === null ? null : await this.mostVariable(plan.topVariable, pass(0, 0.5));
    const last = pass(wanted ? 0.5 : 0, 1);
    return { rows: this.filteredRows(last, wanted), ledger: last.ledger, libraries };
  }

  /** With `summary`, only what that makes of each row is held. */
  async build({ summary, ...options }: ScanOptions & { summary?: RowSummary } = {}): Promise<BuiltMatrix> {
    const scan = await this.scan(options);
    // Rows that stay empty are never touched, and so take no memory.
    const { columns, values } = createMatrix(this.mostRows(), summary?.length ?? this.plan.samples.length);
    const seen: RowDescription[] = [];
    for await (const { labels, position, gene, mean, variance, values: own } of scan.rows) {
      values.set(summary?.of(own) ?? own, seen.length * columns);
      seen.push({ labels, position, gene, mean, variance });
    }
    const matrix = { rows: seen.length, columns, values: values.subarray(0, seen.length * columns) };
    const order = indexes(seen.length).sort((first, second) => compareRows(seen[first], seen[second]));
    reorderRows(matrix, order);
    return {
      ...scan,
      matrix,
      rows: order.map((row, index) => Object.assign(seen[row], { values: rowOf(matrix, index) })),
    };
  }

  /**
   * Streams every requested row on the plan's scale, however flat or sparse. Of a gene's rows, one with a preferred
   * label is taken if there is one.
   */
  async *unfiltered(
    preferredLabels: ReadonlySet<string>,
    { training = indexes(this.plan.samples.length), progress = () => {} }: ScanOptions,
  ): AsyncGenerator<StoredRow> {
    const pass = { training, progress, libraries: await this.libraries(training), ledger: this.newLedger() };
    for await (const row of this.scaledRows(pass, preferredLabels)) if (row.isRequested) yield row;
  }

  /** The dataset's rows that pass the plan's gene filters. */
  requestedRows(): ResolvedRow[] {
    return this.rows.filter(
      (row) => (row.gene || !this.oneRowPerGene) && this.filters.every((own) => own.accepts(row)),
    );
  }

  private async libraries(training: readonly number[]): Promise<Library[] | null> {
    const { machinery, dataset, plan } = this;
    return dataset.valueKind === 'COUNTS' ? await librarySizes(machinery, dataset, plan, training) : null;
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
    const filter = ({
      labels,
      position,
      gene,
      values,
      isExpressed,
      isRequested,
    }: ScaledRow): MatrixRow | ExclusionReason => {
      if (!isExpressed) return 'LOW_COUNT';
      const { count, mean, variance } = moments(values, training);
      if ((training.length - count) / training.length > this.plan.maxMissing) return 'TOO_MANY_MISSING';
      if (variance === 0) return 'CONSTANT';
      if (!isRequested) return 'NOT_REQUESTED';
      return mostVariable && !mostVariable.has(position)
        ? 'LOW_VARIANCE'
        : { labels, position, gene, values, mean, variance };
    };
    for await (const row of this.scaledRows(pass)) {
      const outcome = filter(row);
      if (typeof outcome === 'string') ledger.exclude(outcome, row.position);
      else yield outcome;
    }
  }

  /** Ranks need whole samples, so only then is the matrix held. */
  private async *scaledRows(pass: Pass, preferredLabels?: ReadonlySet<string>): AsyncGenerator<ScaledRow> {
    const { plan, dataset } = this;
    const transform = transformFor(dataset.valueKind, pass);
    const toRank: ScaledRow[] = [];
    for await (const rows of this.rowsOfEachGene(pass)) {
      const { labels, position, gene, values } =
        rows.length === 1
          ? rows[0]
          : dataset.valueKind === 'COUNTS'
            ? sumRows(rows)
            : highestRow(rows, pass.training, preferredLabels);
      for (const row of rows) if (row.position !== position) pass.ledger.exclude('MERGED', row.position);
      const isRequested = this.filters.every((own) => rows.some((row) => own.accepts(this.rows[row.position])));
      if (plan.ranks && isRequested) {
        const isExpressed = dataset.valueKind !== 'COUNTS' || transform(values.slice());
        toRank.push({ labels, position, gene, values, isRequested, isExpressed });
      } else {
        yield { labels, position, gene, values, isRequested, isExpressed: transform(values) };
      }
    }
    rankWithinColumns(toRank.map(({ values }) => values));
    yield* toRank;
  }

  private rowsOfEachGene({ ledger, progress }: Pass): AsyncGenerator<StoredRow[]> {
    const { rows, oneRowPerGene } = this;
    for (const { gene, candidates, position } of oneRowPerGene ? rows : []) {
      if (!gene) ledger.exclude(candidates.length > 0 ? 'AMBIGUOUS' : 'UNMAPPED', position);
    }
    return rowsOfEachGene(streamRows(this.machinery.store.pool, this.dataset, progress), rows, {
      keyOf: ({ gene, position }) => (oneRowPerGene ? (gene?.id ?? null) : position),
      samples: this.plan.samples,
    });
  }
}
