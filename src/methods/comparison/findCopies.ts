import { indexes } from '../../base/collections.js';

/** From one gene to the next higher in a sample, another sample falls nearly half the time, and a copy hardly ever. */
const MOST_FALLING_SHARE = 0.05;
const FEWEST_STEPS = 100;
/** With fewer steps the order says too little, and the values themselves must be equal. */
const FEWEST_EQUAL_STEPS = 10;

function isCopy(original: Float64Array, ascending: readonly number[], other: Float64Array): boolean {
  let [steps, falls, equal] = [0, 0, true];
  for (let rank = 1; rank < ascending.length; rank++) {
    const [lower, higher] = [ascending[rank - 1], ascending[rank]];
    equal &&= original[lower] === other[lower] && original[higher] === other[higher];
    const change = other[higher] - other[lower];
    if (original[higher] === original[lower] || !change) continue;
    steps++;
    if (change < 0 && ++falls > MOST_FALLING_SHARE * ascending.length) return false;
  }
  return equal ? steps >= FEWEST_EQUAL_STEPS : steps >= FEWEST_STEPS && falls <= MOST_FALLING_SHARE * steps;
}

/**
 * For each of the first samples, the index of its copy among the second, or −1; each is given by the same genes' values.
 * A copy puts the genes in the same order, which logarithms, library sizes and quantile normalisation all keep.
 */
export function findCopies(first: readonly Float64Array[], second: readonly Float64Array[]): number[] {
  return first.map((values) => {
    const ascending = indexes(values.length)
      .filter((gene) => !Number.isNaN(values[gene]))
      .sort((a, b) => values[a] - values[b]);
    return second.findIndex((other) => isCopy(values, ascending, other));
  });
}
