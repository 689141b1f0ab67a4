import { LabelledSorter } from './LabelledSorter.js';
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
  const sorter = new LabelledSorter(groups.length);
  const rankSums = new Float64Array(groupCount);
  // Each group has a stretch of `sortedByGroup`, filled from its start up to its cursor.
  const sortedByGroup = new Float64Array(groups.length);
  const starts = new Int32Array(groupCount + 1);
  const cursors = new Int32Array(groupCount);
  for (const group of groups) starts[group + 1]++;
  for (let group = 0; group < groupCount; group++) starts[group + 1] += starts[group];

  function sortPresent(values: Float64Array): number {
    const { values: present, labels } = sorter;
    let count = 0;
    for (let sample = 0; sample < groups.length; sample++) {
      if (Number.isNaN(values[sample])) continue;
      present[count] = values[sample];
      labels[count++] = groups[sample];
    }
    sorter.sort(count);
    return count;
  }

  /** Returns the ranks' sum of squares. Ranks are centred and doubled, so that every sum is an exact integer. */
  function sumRanks(count: number): number {
    const { values: sorted, labels } = sorter;
    rankSums.fill(0);
    for (let group = 0; group < groupCount; group++) cursors[group] = starts[group];
    let totalSquares = 0;
    for (let start = 0, end = 1; start < count; end++) {
      const value = sorted[start];
      if (end < count && sorted[end] === value) continue;
      const rank = start + end - count;
      totalSquares += rank * rank * (end - start);
      for (; start < end; start++) {
        const group = labels[start];
        rankSums[group] += rank;
        sortedByGroup[cursors[group]++] = value;
      }
    }
    return totalSquares;
  }

  return (values) => {
    const sampleCount = sortPresent(values);
    const totalSquares = sumRanks(sampleCount);
    const medians: (number | null)[] = [];
    let betweenSquares = 0;
    let df = -1;
    for (let group = 0; group < groupCount; group++) {
      const start = starts[group];
      const size = cursors[group] - start;
      if (size === 0) {
        medians.push(null);
        continue;
      }
      medians.push((sortedByGroup[start + ((size - 1) >> 1)] + sortedByGroup[start + (size >> 1)]) / 2);
      betweenSquares += (rankSums[group] * rankSums[group]) / size;
      df++;
    }
    if (df < 1 || totalSquares === 0) return null;
    const effectSize = betweenSquares / totalSquares;
    const statistic = (sampleCount - 1) * effectSize;
    return { statistic, log10P: chiSquareTail(statistic, df), effectSize, medians, sampleCount };
  };
}
