import { sum } from '../../base/collections.js';
import { ascendingOrder } from '../statistics/ascendingOrder.js';
import { normalTail } from '../statistics/tails.js';

/** Up to so many units, a promising comparison of two groups gets its exact p. */
const MOST_FOR_EXACT = 40;
const PROMISING_LOG10_P = -1;

export interface SidedTest {
  /** Two-sided. */
  readonly log10P: number;
  /** Whether the two rise together. */
  readonly rises: boolean;
}

/** Twice each value's mean rank from 0, which is a whole number. */
export function doubledRanks(values: readonly number[]): number[] {
  const order = ascendingOrder(values);
  const ranks = new Array<number>(values.length);
  for (let first = 0, last = 0; first < order.length; first = ++last) {
    while (last + 1 < order.length && values[order[last + 1]] === values[order[first]]) last++;
    for (let at = first; at <= last; at++) ranks[order[at]] = first + last;
  }
  return ranks;
}

/**
 * Tests Σ weight × rank against shuffles within each stratum, which lists its units. With weights of 0 and 1 this is
 * Wilcoxon's rank-sum test, and with ranks for weights Spearman's. Null if no shuffle changes the sum.
 */
export function rankSumTest(
  ranks: readonly number[],
  weights: readonly number[],
  strata: readonly number[][],
): SidedTest | null {
  let excess = 0;
  let variance = 0;
  for (const units of strata.filter(({ length }) => length > 1)) {
    const [meanRank, meanWeight] = [ranks, weights].map((own) => sum(units.map((unit) => own[unit])) / units.length);
    let [rankSquares, weightSquares] = [0, 0];
    for (const unit of units) {
      excess += (ranks[unit] - meanRank) * (weights[unit] - meanWeight);
      rankSquares += (ranks[unit] - meanRank) ** 2;
      weightSquares += (weights[unit] - meanWeight) ** 2;
    }
    variance += (rankSquares * weightSquares) / (units.length - 1);
  }
  if (variance === 0) return null;
  const rises = excess > 0;
  const log10P = twoSided(normalTail(Math.abs(excess) / Math.sqrt(variance)));
  const isExact = ranks.length <= MOST_FOR_EXACT && log10P < PROMISING_LOG10_P && weights.every((own) => own <= 1);
  return { rises, log10P: isExact ? twoSided(Math.log10(exactTail(ranks, weights, strata, rises))) : log10P };
}

export function twoSided(log10P: number): number {
  return Math.min(0, log10P + Math.log10(2));
}

/** The share of shuffles whose sum of the chosen units' ranks is as far out as the observed one. */
function exactTail(
  ranks: readonly number[],
  isChosen: readonly number[],
  strata: readonly number[][],
  isUpper: boolean,
): number {
  const largest = sum(ranks);
  let ways = new Float64Array(largest + 1);
  ways[0] = 1;
  for (const units of strata) {
    // By the number chosen so far in this stratum, the ways to reach each sum.
    const byCount = [ways, ...units.filter((unit) => isChosen[unit]).map(() => new Float64Array(largest + 1))];
    for (const unit of units) {
      const rank = ranks[unit];
      for (let count = byCount.length - 1; count > 0; count--) {
        const [from, to] = [byCount[count - 1], byCount[count]];
        for (let total = rank; total <= largest; total++) to[total] += from[total - rank];
      }
    }
    ways = byCount.at(-1)!;
  }
  const observed = sum(strata.flat().map((unit) => isChosen[unit] * ranks[unit]));
  return sum(isUpper ? ways.subarray(observed) : ways.subarray(0, observed + 1)) / sum(ways);
}
