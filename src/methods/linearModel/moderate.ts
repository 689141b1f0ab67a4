import { fTail } from '../statistics/tails.js';
import type { GeneFit } from './fitGene.js';
import { variancePrior } from './variancePrior.js';

export interface ModeratedTest {
  /** For two groups the moderated t of group 1 minus group 0; for more, the moderated F. */
  statistic: number;
  log10P: number;
  /** Each group but the reference, minus the reference; null where missing values leave that unknown. */
  coefficients: (number | null)[];
  /** Of the difference between two groups; null for more. */
  standardError: number | null;
}

/**
 * The moderated t and F tests of Smyth (2004, sections 4 and 7): each gene's variance is shrunk toward a prior that is
 * estimated from all genes. `tests` follows `fits`. A test is null when the gene has no two groups to compare, though
 * its variance still informs the prior, or when there is no variance to test against.
 */
export function moderate(
  fits: readonly GeneFit[],
  options: { trend: boolean },
): { priorDf: number; tests: (ModeratedTest | null)[] } {
  const prior = variancePrior(fits, options);
  const pooledDf = fits.reduce((sum, fit) => sum + fit.residualDf, 0);

  const tests = fits.map((fit) => {
    const { coefficients, groupDf } = fit;
    const df = fit.residualDf + prior.df;
    if (groupDf === 0 || df === 0) return null;
    const ownShare = fit.residualDf / df;
    const variance = ownShare * fit.residualVariance + (1 - ownShare) * prior.varianceAt(fit.mean);
    if (variance === 0) return null;

    if (coefficients.length > 1) {
      const statistic = fit.groupSquares / groupDf / variance;
      return { statistic, log10P: fTail(statistic, groupDf, df), coefficients, standardError: null };
    }
    const standardError = fit.unscaledErrors[0]! * Math.sqrt(variance);
    const statistic = coefficients[0]! / standardError;
    // As in limma, t is allowed no more degrees of freedom than all genes have together, while F has no such limit.
    return { statistic, log10P: fTail(statistic ** 2, 1, Math.min(df, pooledDf)), coefficients, standardError };
  });
  return { priorDf: prior.df, tests };
}
