import { rankKernels, rankMemory } from './rankKernels.js';
import { chiSquareTail } from './tails.js';

export interface KruskalWallisResult {
  statistic: number;
  log10P: number;
  /** H / (n − 1): the share of the ranks' variance that lies between groups. */
  effectSize: number;
  /** Null for a group without values. */
  medians: (number | null)[];
  /** The values present. */
  sampleCount: number;
}

/**
 * The tie-corrected rank test of Kruskal and Wallis (1952) with its chi-square tail, for one gene after another. NaN
 * is missing. A gene gives null when its values are all tied or lie in fewer than two groups.
 */
export function createKruskalWallis(
  groupOf: ArrayLike<number>,
  groupCount: number,
): (values: Float64Array) => KruskalWallisResult | null {
  const groups = Int32Array.from(groupOf);
  const sizes = new Int32Array(groupCount);
  for (const group of groups) sizes[group]++;

  return (values) => {
    const memory = rankMemory(Math.max(groups.length, groupCount));
    memory.values.set(values);
    memory.groups.set(groups);
    memory.groupSizes.set(sizes);
    const sampleCount = rankKernels.summarizeGroups(groups.length, groupCount);
    // Of ranks that are centred and doubled, so that their sums are exact integers.
    const totalSquares = (sampleCount * (sampleCount * sampleCount - 1) - rankKernels.tieSum.value) / 3;
    const medians: (number | null)[] = [];
    let betweenSquares = 0;
    let df = -1;
    for (let group = 0; group < groupCount; group++) {
      const size = memory.groupSizes[group];
      medians.push(size > 0 ? memory.groupSummaries[2 * group + 1] : null);
      if (size === 0) continue;
      betweenSquares += (memory.groupSummaries[2 * group] - size * (sampleCount - 1)) ** 2 / size;
      df++;
    }
    if (df < 1 || totalSquares === 0) return null;
    const effectSize = betweenSquares / totalSquares;
    const statistic = (sampleCount - 1) * effectSize;
    return { statistic, log10P: chiSquareTail(statistic, df), effectSize, medians, sampleCount };
  };
}
