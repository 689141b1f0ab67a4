import { sortedQuantile } from '../statistics/sortedQuantile.js';

const LEAST_COUNT = 10;
const LEAST_TOTAL = 15;
/** Of a group's samples beyond this many, only a share need express a gene. */
const LARGE_GROUP = { samples: 10, share: 0.7 };
const ROUNDING = 1e-14;

/**
 * Whether a gene has counts enough to be tested (Chen et al. 2016), as by edgeR's `filterByExpr`: as many samples as
 * the smallest group has must reach the CPM of 10 reads in the median library. A missing count is none.
 */
export function createExpressionFilter(
  librarySizes: Float64Array,
  smallestGroup: number,
): (counts: Float64Array) => boolean {
  const beyond = Math.max(0, smallestGroup - LARGE_GROUP.samples);
  const needed = smallestGroup - beyond + beyond * LARGE_GROUP.share - ROUNDING;
  // Rounding decides on exactly 10 reads in the median library, so agreement with edgeR needs its order of operations.
  const leastCpm = (LEAST_COUNT / sortedQuantile(librarySizes.toSorted(), 0.5)) * 1e6;
  const cpmPerRead = librarySizes.map((size) => 1e6 / size);
  return (counts) => {
    let [expressing, total] = [0, 0];
    for (let column = 0; column < counts.length; column++) {
      expressing += +(counts[column] * cpmPerRead[column] >= leastCpm);
      total += counts[column] || 0;
    }
    return expressing >= needed && total >= LEAST_TOTAL - ROUNDING;
  };
}
