import { type Bicluster, MINIMUM_SIDE } from '../biclustering/Bicluster.js';
import type { Random } from '../Random.js';
import { ascendingOrder } from '../statistics/ascendingOrder.js';
import { type Background, presentConditions } from './Background.js';

const SEED_GENES = 6;
const FEWEST_CONDITIONS = 8;
const MOST_CONDITIONS = 64;

/** A random set of a gene's conditions, ascending. */
export function drawConditions({ matrix }: Background, anchor: number, random: Random): number[] {
  const present = presentConditions(matrix, anchor);
  const wanted = FEWEST_CONDITIONS * (MOST_CONDITIONS / FEWEST_CONDITIONS) ** random.uniform();
  const width = Math.min(present.length, Math.round(wanted));
  if (width < MINIMUM_SIDE) return [];
  return random
    .shuffle(present, width)
    .slice(0, width)
    .sort((first, second) => first - second);
}

/** A gene and those most correlated with it on these conditions. */
export function seedFromGene(input: {
  background: Background;
  anchor: number;
  conditions: number[];
}): Bicluster | null {
  const { background, anchor, conditions } = input;
  const all = background.genes;
  const { values, columns } = background.matrix;
  const width = conditions.length;
  if (width === 0) return null;
  const own = Float64Array.from(conditions, (condition) => values[anchor * columns + condition]);
  const mean = own.reduce((sum, value) => sum + value, 0) / width;
  const profile = own.map((value) => value - mean);

  const likeness = new Float64Array(all.length);
  for (let index = 0; index < all.length; index++) {
    const row = all[index] * columns;
    const origin = values[row + conditions[0]];
    let sum = 0;
    let squares = 0;
    let product = 0;
    for (let at = 0; at < width; at++) {
      const value = values[row + conditions[at]] - origin;
      sum += value;
      squares += value * value;
      product += value * profile[at];
    }
    // A gene that is flat or has a missing cell gives NaN.
    likeness[index] = product / Math.sqrt(squares - (sum * sum) / width) || 0;
  }
  const nearest = ascendingOrder(likeness)
    .subarray(-SEED_GENES)
    .filter((index) => likeness[index] > 0);
  return nearest.length < MINIMUM_SIDE ? null : { genes: [...nearest.map((index) => all[index]).sort()], conditions };
}
