import type { MatrixRow } from '../../catalog/matrix/mergeRows.js';
import { indexes } from '../../collections.js';
import type { GeneTest } from '../../generated/prisma/client.js';
import { Random } from '../../methods/Random.js';
import { dagostinoPearson } from '../../methods/statistics/dagostinoPearson.js';
import { gather } from '../../methods/statistics/moments.js';
import { SHAPIRO_WILK_MAX_VALUES, shapiroWilk } from '../../methods/statistics/shapiroWilk.js';

type Normality = Pick<GeneTest, 'shapiroWilk' | 'shapiroWilkLog10P' | 'dagostino' | 'dagostinoLog10P'>;

export interface NormalityCount {
  tested: number;
  normal: number;
}

const SUBSAMPLE_SEED = 1;

export function countNormal(log10Ps: (number | null)[]): NormalityCount {
  const tested = log10Ps.filter((log10P) => log10P !== null);
  return { tested: tested.length, normal: tested.filter((log10P) => log10P >= Math.log10(0.05)).length };
}

/** Tests rows for normality as they stream past on their way to the group test. */
export class NormalityTests {
  /** By the row's position in the dataset. */
  readonly results = new Map<number, Normality>();
  /** Shapiro–Wilk takes only so many values: the first in this order. */
  private readonly shuffled: number[];

  constructor(columns: number) {
    this.shuffled = new Random(SUBSAMPLE_SEED).shuffle(indexes(columns));
  }

  async *alongside(rows: AsyncIterable<MatrixRow>): AsyncGenerator<MatrixRow> {
    for await (const row of rows) {
      const values = gather(row.values, this.shuffled).filter((value) => !Number.isNaN(value));
      const [w, k2] = [shapiroWilk(values.subarray(0, SHAPIRO_WILK_MAX_VALUES)), dagostinoPearson(values)];
      this.results.set(row.position, {
        shapiroWilk: w?.statistic ?? null,
        shapiroWilkLog10P: w?.log10P ?? null,
        dagostino: k2?.statistic ?? null,
        dagostinoLog10P: k2?.log10P ?? null,
      });
      yield row;
    }
  }
}
