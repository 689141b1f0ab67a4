import { Random } from '../Random.js';
import { chiSquareTail } from './tails.js';

/** Cochran's rule: with a smaller expected count, the chi-square tail is not to be trusted. */
const LEAST_EXPECTED_COUNT = 5;
const FEWEST_PERMUTATIONS = 999;
const MOST_PERMUTATIONS = 9999;
/** Between those limits, the number of permutations times the number of samples. */
const PERMUTATION_WORK = 200_000;

/**
 * Cramér's V (1946) between two labellings of the same samples, with Pearson's test of independence: by the chi-square
 * tail, or by seeded permutation when an expected count is below 5. Null when either labelling has a single value.
 */
export function categoricalAssociation(
  groupOf: ArrayLike<number>,
  levelOf: ArrayLike<number>,
  options: { seed: number },
): { strength: number; log10P: number } | null {
  const groups = numberBySize(groupOf);
  const levels = numberBySize(levelOf);
  const groupCount = groups.sizes.length;
  const levelCount = levels.sizes.length;
  if (groupCount < 2 || levelCount < 2) return null;

  const sampleCount = groupOf.length;
  const phiSquared = createPhiSquared(groups.sizes, levels.sizes);
  const observed = phiSquared(groups.codes, levels.codes);
  const strength = cramersV(observed, groupCount, levelCount);
  if (groups.sizes[0] * levels.sizes[0] >= LEAST_EXPECTED_COUNT * sampleCount) {
    return { strength, log10P: chiSquareTail(sampleCount * observed, (groupCount - 1) * (levelCount - 1)) };
  }

  // Sorted codes depend on the table's margins alone, so the draws do not depend on the order of the samples.
  groups.codes.sort();
  levels.codes.sort();
  const random = new Random(options.seed);
  const affordable = Math.floor(PERMUTATION_WORK / sampleCount);
  const permutations = Math.min(MOST_PERMUTATIONS, Math.max(FEWEST_PERMUTATIONS, affordable));
  let asStrong = 0;
  for (let permutation = 0; permutation < permutations; permutation++) {
    if (phiSquared(groups.codes, random.shuffle(levels.codes)) >= observed - 1e-10) asStrong++;
  }
  return { strength, log10P: Math.log10((asStrong + 1) / (permutations + 1)) };
}

/** Cramér's V alone; 0 when either labelling has a single value. */
export function categoricalStrength(groupOf: ArrayLike<number>, levelOf: ArrayLike<number>): number {
  const [groups, levels] = [numberBySize(groupOf), numberBySize(levelOf)];
  if (groups.sizes.length < 2 || levels.sizes.length < 2) return 0;
  const phiSquared = createPhiSquared(groups.sizes, levels.sizes)(groups.codes, levels.codes);
  return cramersV(phiSquared, groups.sizes.length, levels.sizes.length);
}

function cramersV(phiSquared: number, groupCount: number, levelCount: number): number {
  return Math.min(1, Math.sqrt(phiSquared / (Math.min(groupCount, levelCount) - 1)));
}

/** Renumbers the labels that occur from 0, rarest first. */
function numberBySize(labelOf: ArrayLike<number>): { codes: Int32Array; sizes: number[] } {
  const labels = Array.from(labelOf);
  const sizeOf = new Map<number, number>();
  for (const label of labels) sizeOf.set(label, (sizeOf.get(label) ?? 0) + 1);
  const bySize = [...sizeOf].sort(([, first], [, second]) => first - second);
  const codeOf = new Map(bySize.map(([label], code) => [label, code]));
  return { codes: Int32Array.from(labels, (label) => codeOf.get(label)!), sizes: bySize.map(([, size]) => size) };
}

/** Pearson's χ² / n = Σ count² / (row total × column total) − 1, summed over samples so that empty cells cost nothing. */
function createPhiSquared(
  groupSizes: number[],
  levelSizes: number[],
): (groups: Int32Array, levels: Int32Array) => number {
  const counts = new Int32Array(groupSizes.length * levelSizes.length);
  return (groups, levels) => {
    counts.fill(0);
    let sum = 0;
    for (let sample = 0; sample < groups.length; sample++) {
      const group = groups[sample];
      const level = levels[sample];
      const before = counts[group * levelSizes.length + level]++;
      sum += (2 * before + 1) / (groupSizes[group] * levelSizes[level]);
    }
    return Math.max(0, sum - 1);
  };
}
