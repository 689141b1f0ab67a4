import { sum } from '../../base/collections.js';

/** The unweighted combined z of Stouffer et al. (1949), from the z of each independent study. */
export function stouffer(scores: readonly number[]): number {
  return sum(scores) / Math.sqrt(scores.length);
}
