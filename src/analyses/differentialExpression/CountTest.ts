import { chunks, indexes, pick } from '../../base/collections.js';
import type { Kernel, Threads } from '../../base/Threads.js';
import type { CountedRow, ExpressedCounts } from '../../catalog/matrix/expressedCounts.js';
import { effectiveSizes, type Library, tmmLibraries } from '../../catalog/matrix/librarySizes.js';
import { meanVarianceTrend } from '../../methods/linearModel/voom.js';
import { moments } from '../../methods/statistics/moments.js';
import { type FinishedTests, finishTests } from './finishTests.js';
import type { TestDesign } from './TestDesign.js';
import { type CountBatch, MEASURE_COUNTS, MEASURE_SPREADS, MEASURE_VARIANCES, type Purpose } from './testKernels.js';

const VALUES_PER_BATCH = 2 ** 19;
/**
 * The second TMM leaves out the genes below this q, and at least the strongest `least` of all (Sun et al. 2013). Where
 * nearly every gene changes, as between tissues, the few that do not are no safe yardstick, so `most` caps them.
 */
export const CHANGED = { adjusted: 0.1, least: 0.05, most: 0.5 };

/** The steps of edgeR's and limma's workflow, on the counts of the genes that passed its filter. */
export class CountTest {
  private readonly threads: Threads;

  constructor(
    threads: Threads,
    private readonly expressed: ExpressedCounts,
    private readonly design: TestDesign,
  ) {
    this.threads = threads.forPass(expressed.rows.length * expressed.counts.columns);
  }

  /** TMM over these rows. */
  libraries(rows: readonly CountedRow[] = this.expressed.rows): Promise<Library[]> {
    const slots = rows.map(({ slot }) => slot);
    return tmmLibraries(this.threads, this.expressed.counts, slots);
  }

  /** Tests every gene, and scales the same libraries anew by the genes that do not look changed. */
  async rescale(libraries: Library[]): Promise<Library[]> {
    const { rows } = this.expressed;
    const { genes } = await this.test(rows, libraries, { purpose: 'ORDER' });
    const significant = genes.filter(({ adjusted }) => adjusted < CHANGED.adjusted).length;
    const count = Math.min(Math.max(significant, CHANGED.least * genes.length), CHANGED.most * genes.length);
    const changed = new Set(genes.slice(0, Math.floor(count)).map(({ row }) => row));
    const sizes = effectiveSizes(await this.libraries(rows.filter((row) => !changed.has(row))));
    if (sizes.includes(0)) return libraries;
    const logFactors = sizes.map((size, column) => Math.log(size / libraries[column].size));
    const centre = moments(logFactors).mean;
    return libraries.map(({ size }, column) => ({ size, tmmFactor: Math.exp(logFactors[column] - centre) }));
  }

  /** So many of these rows, in their order, that vary the most on voom's scale. */
  async mostVariable(rows: readonly CountedRow[], libraries: Library[], count: number): Promise<CountedRow[]> {
    const variances = await this.measure(MEASURE_VARIANCES, rows, libraries, {});
    const chosen = indexes(rows.length).sort((first, second) => variances[second] - variances[first]);
    return pick(
      rows,
      chosen.slice(0, count).sort((first, second) => first - second),
    );
  }

  /** The trend of the variances comes from all genes, whichever rows are tested. */
  async test(
    rows: readonly CountedRow[],
    libraries: Library[],
    { purpose, threshold }: { purpose: Purpose; threshold?: number },
  ): Promise<FinishedTests<CountedRow>> {
    const spreads = this.design.model && (await this.measure(MEASURE_SPREADS, this.expressed.rows, libraries, {}));
    const trend =
      spreads &&
      meanVarianceTrend(
        spreads.filter((spread) => spread !== null),
        effectiveSizes(libraries),
      );
    const measures = await this.measure(MEASURE_COUNTS, rows, libraries, { trend, purpose });
    return finishTests(rows, measures, { trend: false, threshold });
  }

  private async measure<More, Output>(
    kernel: Kernel<CountBatch & More, Output[]>,
    rows: readonly CountedRow[],
    libraries: Library[],
    more: More,
  ): Promise<Output[]> {
    const { counts } = this.expressed;
    const common = { ...more, counts, librarySizes: effectiveSizes(libraries), design: this.design };
    const batches = chunks(rows, Math.ceil(VALUES_PER_BATCH / counts.columns)).map((batch) => ({
      ...common,
      slots: batch.map(({ slot }) => slot),
    }));
    return (await this.threads.map(kernel, batches)).flat();
  }
}
