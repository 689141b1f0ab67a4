import gammaln from '@stdlib/math-base-special-gammaln';
import type { Effect } from './randomEffects.js';

export interface GroupDifference {
  difference: number;
  /** Its standard error at a residual variance of 1. */
  unscaledError: number;
  /** Of the model that estimated it, which removes the differences between subjects if groups lie within them. */
  residualVariance: number;
  /** The variance within a group, after covariates and with the differences between subjects left in. */
  spread: { variance: number; df: number; count: number };
}

/**
 * The bias-corrected standardised difference of Hedges (1981) with its large-sample variance. Pairs are standardised by
 * the spread within a group too (Cousineau 2020), so that designs are comparable, and pairing shows in the variance.
 * Null if there is no spread, or too little data to tell it.
 */
export function hedgesG({ difference, unscaledError, residualVariance, spread }: GroupDifference): Effect | null {
  if (spread.variance === 0) return null;
  const unexplained = residualVariance / spread.variance;
  const dependence = 1 + Math.min(1, (1 - unexplained) ** 2);
  const df = spread.df / dependence;
  if (df <= 1) return null;
  const correction = Math.exp(gammaln(df / 2) - gammaln((df - 1) / 2)) / Math.sqrt(df / 2);
  const estimate = (correction * difference) / Math.sqrt(spread.variance);
  const variance = unscaledError ** 2 * unexplained + (estimate ** 2 * dependence) / (2 * spread.count);
  return variance > 0 ? { estimate, variance } : null;
}
