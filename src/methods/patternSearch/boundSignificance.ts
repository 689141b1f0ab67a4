import { deriveSeed, Random } from '../Random.js';
import { ascendingOrder } from '../statistics/ascendingOrder.js';
import { chiSquareTail, toLog10P } from '../statistics/tails.js';
import { type Background, costOfNaming, logChoose, presentConditions } from './Background.js';
import type { ProfileFit } from './fitProfile.js';

export function isSignificant(log10P: number): boolean {
  return log10P < Math.log10(0.05);
}

/**
 * log10 of an upper bound on the chance that, with each gene's values shuffled, the matrix holds any bicluster this
 * striking: the lesser of two rank tests, with Bonferroni's correction for every set of genes and of conditions that
 * a search could choose. It therefore holds for any search and any distribution of values.
 */
export function boundSignificance(
  background: Background,
  { genes, conditions, slopes }: ProfileFit,
  { inverted, seed }: { inverted: boolean; seed: number },
): number {
  const width = conditions.length;
  const consensus = new Float64Array(width);
  let inversions = 0;
  let logRangeP = 0;
  genes.forEach((gene, member) => {
    const { ranks, count } = rankWithinGene(background, gene, new Random(deriveSeed(seed, 'ties', gene)));
    const isTurned = inverted && slopes[member] < 0;
    const own = Int32Array.from(conditions, (at) => (isTurned ? count - 1 - ranks[at] : ranks[at]));
    // An order that the earlier genes alone gave is independent of this one, and so costs no choice.
    if (member > 0) {
      inversions += countInversions(
        ascendingOrder(consensus).map((at) => own[at]),
        count,
      );
    }
    own.forEach((rank, at) => (consensus[at] += rank / count));
    own.sort();
    logRangeP += logRangeTail(background, { range: own[width - 1] - own[0], width, count });
  });

  const logSigns = inverted ? (genes.length - 1) * Math.LN2 : 0;
  const logOrderP = logInversionTail(inversions, genes.length - 1, width) + logSigns;
  // Fisher's method combines the genes.
  const logLevelP = chiSquareTail(Math.max(0, -2 * logRangeP), 2 * genes.length) * Math.LN10;
  const { columns } = background.matrix;
  const rows = background.genes.length;
  const logChoices =
    Math.log(2 * rows * columns) + costOfNaming(background, genes) + logChoose(background, columns, width);
  return toLog10P(Math.min(logOrderP, logLevelP) + logChoices);
}

/** Ranks from 0, by condition. Ties are broken at random, so under shuffling every order is equally likely. */
function rankWithinGene(background: Background, gene: number, random: Random): { ranks: Int32Array; count: number } {
  const { values, columns } = background.matrix;
  const present = random.shuffle(presentConditions(background.matrix, gene));
  const ranks = new Int32Array(columns);
  ascendingOrder(present.map((condition) => values[gene * columns + condition])).forEach((at, rank) => {
    ranks[present[at]] = rank;
  });
  return { ranks, count: present.length };
}

/** The pairs that are out of order among distinct ranks below `bound`, by a Fenwick tree. */
export function countInversions(ranks: Int32Array, bound: number): number {
  const tree = new Int32Array(bound + 1);
  let inversions = 0;
  for (let seen = 0; seen < ranks.length; seen++) {
    inversions += seen;
    for (let node = ranks[seen]; node > 0; node -= node & -node) inversions -= tree[node];
    for (let node = ranks[seen] + 1; node <= bound; node += node & -node) tree[node]++;
  }
  return inversions;
}

/**
 * ln of Chernoff's bound on the chance of at most `inversions` in all, among `height` random orders of `width` items.
 * One order's inversions have the generating function ∏ (1 − qʲ) / (j (1 − q)), j = 1 … width (Kendall 1938).
 */
export function logInversionTail(inversions: number, height: number, width: number): number {
  const bound = (q: number): number => {
    let logProduct = 0;
    for (let j = 2; j <= width; j++) logProduct += Math.log((1 - q ** j) / (j * (1 - q)));
    return height * logProduct - inversions * Math.log(q);
  };
  // Every q gives a bound, and there is one minimum.
  let [low, high] = [0, 1];
  while (high - low > 1e-7) {
    const third = (high - low) / 3;
    if (bound(low + third) < bound(high - third)) high -= third;
    else low += third;
  }
  return bound((low + high) / 2);
}

/** ln of the chance that `width` ranks drawn from `count` without replacement span at most `range`. */
export function logRangeTail(
  background: Background,
  { range, width, count }: { range: number; width: number; count: number },
): number {
  // The sets number (count − range) C(range, width − 1) + C(range, width).
  const logSets = logChoose(background, range, width - 1) + Math.log(count - range + (range - width + 1) / width);
  return logSets - logChoose(background, count, width);
}
