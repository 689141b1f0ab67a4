import type { TermTest } from '../../generated/prisma/client.js';

/**
 * Whether Fisher's test is below its threshold. That is the test which is combined, so a term may count here although
 * its Kolmogorov–Smirnov test kept it from being retained.
 */
export function isSignificantTerm(
  test: Pick<TermTest, 'retained' | 'fisherLog10P' | 'fisherAdjusted' | 'ksLog10P'>,
  termThreshold: number,
): boolean {
  return test.ksLog10P === null ? test.retained : (test.fisherAdjusted ?? 10 ** test.fisherLog10P) < termThreshold;
}
