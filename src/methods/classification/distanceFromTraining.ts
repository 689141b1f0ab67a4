import { sortedQuantile } from '../statistics/sortedQuantile.js';
import { present } from '../statistics/moments.js';

/** A gene's distribution over the training samples. */
export interface Landmark {
  mean: number;
  deviation: number;
}

/**
 * For each sample, the median over genes of |value − training mean| / training deviation; NaN without values. It is near
 * 0.67 for a sample like the training ones, whatever its class, because most genes differ little between classes.
 */
export function distanceFromTraining(genes: readonly (Landmark & { values: Float64Array })[], sample: number): number {
  const scores = Float64Array.from(genes, ({ values, mean, deviation }) => Math.abs(values[sample] - mean) / deviation);
  return sortedQuantile(present(scores).sort(), 0.5);
}
