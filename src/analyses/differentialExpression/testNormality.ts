import { indexes } from '../../base/collections.js';
import type { GeneTest } from '../../generated/prisma/client.js';
import { Random } from '../../methods/Random.js';
import { dagostinoPearson } from '../../methods/statistics/dagostinoPearson.js';
import { gather, present } from '../../methods/statistics/moments.js';
import { SHAPIRO_WILK_MAX_VALUES, shapiroWilk } from '../../methods/statistics/shapiroWilk.js';

export type Normality = Pick<GeneTest, 'shapiroWilk' | 'shapiroWilkLog10P' | 'dagostino' | 'dagostinoLog10P'>;

export interface NormalityCount {
  tested: number;
  normal: number;
}

const SUBSAMPLE_SEED = 1;

export function countNormal(log10Ps: (number | null)[]): NormalityCount {
  const tested = log10Ps.filter((log10P) => log10P !== null);
  return { tested: tested.length, normal: tested.filter((log10P) => log10P >= Math.log10(0.05)).length };
}

/** Both tests, for rows of this length. */
export function createNormalityTest(columns: number): (row: Float64Array) => Normality {
  // Shapiro–Wilk takes only so many values: the first in this order.
  const shuffled = new Random(SUBSAMPLE_SEED).shuffle(indexes(columns));
  const buffer = new Float64Array(columns);
  return (row) => {
    const values = present(gather(row, shuffled, buffer));
    const w = shapiroWilk(
      values.length > SHAPIRO_WILK_MAX_VALUES ? values.subarray(0, SHAPIRO_WILK_MAX_VALUES) : values,
    );
    const k2 = dagostinoPearson(values);
    return {
      shapiroWilk: w?.statistic ?? null,
      shapiroWilkLog10P: w?.log10P ?? null,
      dagostino: k2?.statistic ?? null,
      dagostinoLog10P: k2?.log10P ?? null,
    };
  };
}
