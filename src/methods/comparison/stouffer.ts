import { sum } from '../../base/collections.js';

/**
 * The unweighted combined z of Stouffer et al. (1949). Each independent study enters once, by the mean z of its
 * contrasts, whose variance is at most 1 however they are correlated.
 */
export function stouffer(scoresByStudy: readonly (readonly number[])[]): number {
  return sum(scoresByStudy.map((scores) => sum(scores) / scores.length)) / Math.sqrt(scoresByStudy.length);
}
