import type { TermTest } from '../../generated/prisma/client.js';

export type CountingTests = Pick<
  TermTest,
  'retained' | 'fisherLog10P' | 'fisherAdjusted' | 'matchedLog10P' | 'matchedAdjusted' | 'ksLog10P'
>;

/**
 * Whether Fisher's test, and the matched test if there is one, are below their threshold. Those are the tests that are
 * combined, so a term may count here although its Kolmogorov–Smirnov test kept it from being retained.
 */
export function isSignificantTerm(test: CountingTests, termThreshold: number): boolean {
  if (test.ksLog10P === null) return test.retained;
  const passes = (log10P: number | null, adjusted: number | null): boolean =>
    log10P === null || (adjusted ?? 10 ** log10P) < termThreshold;
  return passes(test.fisherLog10P, test.fisherAdjusted) && passes(test.matchedLog10P, test.matchedAdjusted);
}
