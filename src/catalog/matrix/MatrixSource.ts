import { indexes, pick, sum } from '../../base/collections.js';
import { type Progress, startPart } from '../../base/Progress.js';
import type { ValueKind } from '../../formats/matrix/Matrix.js';
import type { Dataset, ExclusionReason } from '../../generated/prisma/client.js';
import { type DenseMatrix, reorderRows, rowOf, sharedMatrix } from '../../methods/DenseMatrix.js';
import { streamBlocks } from '../../store/matrixBlocks.js';
import type { Ledger } from './Ledger.js';
import { type Library, librarySizes, type Machinery } from './librarySizes.js';
import { DROP_VALUES, KEEP_VALUES } from './matrixKernels.js';
import { type GeneFilter, type MatrixPlan, plannedDataset, usesTmm } from './MatrixPlan.js';
import { compareRows, type MatrixRow, type RowDescription } from './MatrixRow.js';
import { type MergedRow, mergedRows, RowKeys } from './mergedRows.js';
import { highestRow, type StoredRow, sumRows } from './mergeRows.js';
import { rankedRows } from './rankedRows.js';
import { type ResolvedFilter, type ResolvedRow, resolveFilter, resolveRows } from './resolveRows.js';
import type { RowKernel } from './RowBatch.js';
import { applyScale, isExpressed, type Scale, scaleOf } from './Scale.js';
import { SetScorer } from './SetScorer.js';
import { type ScanPart, siftOnThreads } from './siftOnThreads.js';
import { startLedger } from './startLedger.js';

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
  /** Of a gene's rows, one with such a label is taken if there is one. */
  preferredLabels?: ReadonlySet<string>;
}

export interface Scanned {
  ledger: Ledger;
  /** Null unless the values are counts. */
  libraries: Library[] | null;
}

/** Its ledger is complete once its parts are consumed. */
export interface Scan<Output> extends Scanned {
  /** In the order in which genes become complete in the file. */
  parts: AsyncIterable<ScanPart<Output>>;
}

export interface BuiltMatrix extends Scanned {
  /** In an order that does not depend on the file's. Their values are views of `matrix`. */
  rows: MatrixRow[];
  matrix: DenseMatrix;
}

type Pass = ScanOptions & { training: readonly number[]; progress: Progress; scale: Scale; ledger: Ledger };

/** Takes a dataset through the steps of a plan: samples, genes, merging, transform and filters. */
export class MatrixSource {
  private knownKeys?: RowKeys;

  private constructor(
    readonly machinery: Machinery,
    readonly plan: MatrixPlan,
    readonly dataset: Dataset,
    private readonly rows: ResolvedRow[],
    private readonly filters: ResolvedFilter[],
    private readonly oneRowPerGene: boolean,
    /** Present if the rows are gene sets. */
    private readonly scoring?: { genes: MatrixSource; scorer: SetScorer },
    /** For each column, those of the plan's that are added up in it. */
    private readonly sums: readonly (readonly number[])[] = plan.samples.map((_, column) => [column]),
  ) {}

  static async load(
    machinery: Machinery,
    plan: MatrixPlan,
    { keepAllRows, training }: LoadOptions = {},
  ): Promise<MatrixSource> {
    const { db } = machinery.store;
    const dataset = await plannedDataset(db, plan);
    if (plan.scores) {
      const genes = await MatrixSource.load(machinery, plan.scores.genes);
      const scorer = await SetScorer.load(db, plan.scores, [
        ...new Set(genes.requestedRows().map(({ gene }) => gene!.id)),
      ]);
      return new MatrixSource(machinery, plan, dataset, [], [], false, { genes, scorer });
    }
    const [rows] = await Promise.all([
      resolveRows(db, plan),
      training && usesTmm(plan) && librarySizes(machinery, dataset, plan, training),
    ]);
    const filters = await Promise.all(plan.geneFilters.map((f) => resolveFilter(db, plan.annotationSetId, f, rows)));
    return new MatrixSource(machinery, plan, dataset, rows, filters, plan.annotationSetId !== null && !keepAllRows);
  }

  /** The same rows of counts, with a column for each of these lists of columns. TMM is left to the caller. */
  summing(sums: readonly (readonly number[])[]): MatrixSource {
    const { machinery, plan, dataset, rows, filters, oneRowPerGene } = this;
    return new MatrixSource(
      machinery,
      { ...plan, normalization: 'CPM' },
      dataset,
      rows,
      filters,
      oneRowPerGene,
      undefined,
      sums,
    );
  }

  /** The same with one more filter. */
  async keeping(filter: GeneFilter): Promise<MatrixSource> {
    const { machinery, plan, dataset, rows, oneRowPerGene } = this;
    const filters = [...this.filters, await resolveFilter(machinery.store.db, plan.annotationSetId, filter, rows)];
    return new MatrixSource(machinery, plan, dataset, rows, filters, oneRowPerGene);
  }

  /** How many rows there are once each gene's are merged, at most. */
  mergedRowCount(): number {
    return this.scoring?.scorer.setCount ?? this.keys.count;
  }

  /** How many rows a scan can give at most. */
  mostRows(): number {
    return Math.min(this.mergedRowCount(), this.plan.topVariable ?? Infinity);
  }

  /**
   * Streams the matrix through a kernel, on all threads and each time with the `common` input. It holds only the rows of
   * genes that are not yet complete.
   */
  async scan<Common, Output>(
    kernel: RowKernel<Common, Output>,
    common: Common,
    { training = indexes(this.sums.length), progress = () => {}, preferredLabels }: ScanOptions = {},
  ): Promise<Scan<Output>> {
    const { topVariable } = this.plan;
    const libraries = await this.libraries(training);
    const scale = scaleOf(this.valueKind, libraries);
    const pass = (from: number, to: number): Pass => ({
      training,
      scale,
      preferredLabels,
      ledger: this.newLedger(),
      progress: startPart(progress, from, to),
    });
    const wanted = topVariable === null ? null : await this.mostVariable(topVariable, pass(0, 0.5));
    const last = pass(wanted ? 0.5 : 0, 1);
    return { parts: this.sift({ kernel, common }, last, wanted), ledger: last.ledger, libraries };
  }

  /** With `levels`, only each row's level means are held. */
  async build({ levels, ...options }: ScanOptions & { levels?: number[][][] } = {}): Promise<BuiltMatrix> {
    const { parts, ...scanned } = await this.scan(KEEP_VALUES, { levels }, options);
    // Rows that stay empty are never touched, and so take no memory.
    const { columns, values } = sharedMatrix(this.mostRows(), (levels ?? this.sums).length);
    const seen: RowDescription[] = [];
    for await (const { rows, output } of parts) {
      values.set(output.values, seen.length * columns);
      seen.push(...rows);
    }
    const matrix = { rows: seen.length, columns, values: values.subarray(0, seen.length * columns) };
    const order = indexes(seen.length).sort((first, second) => compareRows(seen[first], seen[second]));
    reorderRows(matrix, order);
    return {
      ...scanned,
      matrix,
      rows: order.map((row, index) => Object.assign(seen[row], { values: rowOf(matrix, index) })),
    };
  }

  /** Streams every requested row on the plan's scale, however flat or sparse; the next row may overwrite its values. */
  async *unfiltered({
    training = indexes(this.sums.length),
    progress = () => {},
    preferredLabels,
  }: ScanOptions): AsyncGenerator<StoredRow> {
    const scale = scaleOf(this.valueKind, await this.libraries(training));
    const pass = { training, progress, scale, preferredLabels, ledger: this.newLedger() };
    for await (const row of this.plan.ranks ? this.rankedRows(pass, () => true) : this.mergedRows(pass)) {
      if (!this.isRequested(row)) continue;
      if (!this.plan.ranks) applyScale(scale, row.values);
      yield row;
    }
  }

  /** Streams every gene's values as they are stored, requested or not; the next row may overwrite them. */
  storedRows(progress: Progress): { rows: AsyncIterable<MergedRow>; ledger: Ledger } {
    const ledger = this.newLedger();
    return { rows: this.mergedRows({ training: indexes(this.sums.length), ledger, progress }), ledger };
  }

  isRequested({ sources }: MergedRow): boolean {
    return this.filters.every((filter) => sources.some((position) => filter.accepts(this.rows[position])));
  }

  /** The dataset's rows that pass the plan's gene filters. */
  requestedRows(): ResolvedRow[] {
    return this.rows.filter((row) => this.keyOf(row) !== null && this.filters.every((filter) => filter.accepts(row)));
  }

  /** Null unless the values are counts. */
  async libraries(training: readonly number[] = indexes(this.sums.length)): Promise<Library[] | null> {
    const { machinery, dataset, plan } = this;
    if (this.valueKind !== 'COUNTS') return null;
    const libraries = await librarySizes(machinery, dataset, plan, training);
    return this.sums.map((summed) => ({
      ...libraries[summed[0]],
      size: sum(summed.map((column) => libraries[column].size)),
    }));
  }

  private get valueKind(): ValueKind {
    return this.scoring ? 'LOG' : this.dataset.valueKind;
  }

  private get keys(): RowKeys {
    return (this.knownKeys ??= new RowKeys(this.rows.map((row) => this.keyOf(row))));
  }

  private keyOf({ gene, position }: ResolvedRow): number | null {
    if (this.oneRowPerGene && gene) return gene.id;
    return this.oneRowPerGene && !this.plan.keepUnmapped ? null : -1 - position;
  }

  private newLedger(): Ledger {
    return startLedger(this.dataset, this.plan, { rows: this.rows, filters: this.filters });
  }

  private async mostVariable(count: number, pass: Pass): Promise<Set<number>> {
    const candidates: RowDescription[] = [];
    for await (const { rows } of this.sift({ kernel: DROP_VALUES, common: {} }, pass, null)) candidates.push(...rows);
    candidates.sort((first, second) => second.variance - first.variance || compareRows(first, second));
    return new Set(candidates.slice(0, count).map((candidate) => candidate.position));
  }

  private sift<Common, Output>(
    work: { kernel: RowKernel<Common, Output>; common: Common },
    pass: Pass,
    mostVariable: Set<number> | null,
  ): AsyncGenerator<ScanPart<Output>> {
    const { training, scale, ledger } = pass;
    const { ranks, maxMissing } = this.plan;
    const keepExpressed = ({ values, position }: StoredRow): boolean => {
      const isKept = isExpressed(scale, values, training);
      if (!isKept) ledger.exclude('LOW_COUNT', position);
      return isKept;
    };
    const objectionTo = (row: MergedRow): ExclusionReason | null => {
      if (!this.isRequested(row)) return 'NOT_REQUESTED';
      return mostVariable && !mostVariable.has(row.position) ? 'LOW_VARIANCE' : null;
    };
    return siftOnThreads(this.machinery.threads.forPass(this.mergedRowCount() * this.sums.length), work, {
      columns: this.sums.length,
      objectionTo,
      ledger,
      rows: ranks ? this.rankedRows(pass, keepExpressed) : this.mergedRows(pass),
      rules: { scale: ranks ? { kind: 'LOG' } : scale, training, maxMissing },
    });
  }

  private rankedRows(pass: Pass, keep: (row: StoredRow) => boolean): AsyncGenerator<MergedRow> {
    return rankedRows(this.mergedRows(pass), { keep, isRequested: (row) => this.isRequested(row) });
  }

  private async *scoredRows({ training, ledger, progress }: Omit<Pass, 'scale'>): AsyncGenerator<MergedRow> {
    const { genes, scorer } = this.scoring!;
    yield* scorer.rows(
      await genes.build({ training, progress, preferredLabels: await genes.usualLabels(training) }),
      ledger,
    );
  }

  /** The row that stands for each gene over all the dataset's samples, so that a score does not change with the choice of samples. */
  private async usualLabels(training: readonly number[]): Promise<Set<string>> {
    const { machinery, plan, dataset, rows, filters } = this;
    const labels = new Set<string>();
    if (dataset.valueKind === 'COUNTS' || training.length === dataset.sampleCount) return labels;
    const whole = new MatrixSource(
      machinery,
      { ...plan, samples: indexes(dataset.sampleCount) },
      dataset,
      rows,
      filters,
      true,
    );
    for await (const row of whole.storedRows(() => undefined).rows) labels.add(row.labels[0]);
    return labels;
  }

  private mergedRows(pass: Omit<Pass, 'scale'>): AsyncGenerator<MergedRow> {
    if (this.scoring) return this.scoredRows(pass);
    const [{ training, preferredLabels, ledger, progress }, { rows, dataset }] = [pass, this];
    for (const row of rows.filter((each) => this.keyOf(each) === null)) {
      const lost = row.carried !== true && row.carried;
      ledger.exclude(lost || (row.candidates.length > 0 ? 'AMBIGUOUS' : 'UNMAPPED'), row.position);
    }
    return mergedRows(streamBlocks(this.machinery.store.pool, dataset, progress), rows, {
      columns: this.sums.map((summed) => pick(this.plan.samples, summed)),
      keys: this.keys,
      sampleCount: dataset.sampleCount,
      merge(geneRows) {
        const merged =
          dataset.valueKind === 'COUNTS' ? sumRows(geneRows) : highestRow(geneRows, training, preferredLabels);
        for (const { position } of geneRows) if (position !== merged.position) ledger.exclude('MERGED', position);
        return merged;
      },
    });
  }
}
