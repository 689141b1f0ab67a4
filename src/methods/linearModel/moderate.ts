import { fTail, tTail } from '../statistics/tails.js';
import type { GeneFit } from './fitGene.js';
import { variancePrior } from './variancePrior.js';

export interface ModeratedTest {
  /** The moderated t of one coefficient, or the moderated F of more. */
  statistic: number;
  log10P: number;
  /** Of the tested columns; null where missing values leave one unknown. */
  coefficients: (number | null)[];
  /** Null for several coefficients. */
  standardError: number | null;
}

/**
 * The moderated t and F tests of Smyth (2004, sections 4 and 7): each gene's variance is shrunk toward a prior that is
 * estimated from all genes. `tests` follows `fits`. A test is null when the gene has no two groups to compare, though
 * its variance still informs the prior, or when there is no variance to test against.
 */
export function moderate(
  fits: readonly GeneFit[],
  { threshold = 0, ...options }: { trend: boolean; threshold?: number },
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
    // As in limma, t is allowed no more degrees of freedom than all genes have together, while F has no such limit.
    const { statistic, log10P } = testSize(coefficients[0]!, standardError, { threshold, df: Math.min(df, pooledDf) });
    return { statistic, log10P, coefficients, standardError };
  });
  return { priorDf: prior.df, tests };
}

/** Whether a coefficient is larger than a threshold, either way (McCarthy and Smyth 2009). At 0 this is the t-test. */
function testSize(
  coefficient: number,
  standardError: number,
  { threshold, df }: { threshold: number; df: number },
): Pick<ModeratedTest, 'statistic' | 'log10P'> {
  const near = (Math.abs(coefficient) - threshold) / standardError;
  const statistic = near > 0 ? Math.sign(coefficient) * near : 0;
  if (threshold === 0) return { statistic, log10P: fTail(near ** 2, 1, df) };
  const [larger, smaller] = [tTail(near, df), tTail((Math.abs(coefficient) + threshold) / standardError, df)];
  return { statistic, log10P: Math.min(0, larger + Math.log10(1 + 10 ** (smaller - larger))) };
}
