import type { Heterogeneity, PooledEffect } from '../../generated/graphql.js';
import type { TermComparison } from '../../generated/prisma/client.js';
import { normalScore } from '../../methods/comparison/normalScore.js';
import { chiSquareTail } from '../../methods/statistics/tails.js';

const Z_95 = normalScore(Math.log10(0.025));

/** A stored random-effects mean with its 95% interval. `Math.exp` makes odds ratios of a term's. */
export function pooledEffect(
  { effect, standardError }: Pick<TermComparison, 'effect' | 'standardError'>,
  transform = (value: number): number => value,
): PooledEffect | null {
  if (effect === null || standardError === null) return null;
  const [estimate, lower, upper] = [0, -Z_95, Z_95].map((z) => transform(effect + z * standardError));
  return { estimate, lower, upper };
}

/** The chi-square test of Cochran's Q, and the I² of Higgins and Thompson (2002). */
export function heterogeneity(
  line: Pick<TermComparison, 'cochranQ' | 'tauSquared' | 'pooledCount'>,
): Heterogeneity | null {
  const { cochranQ: q, tauSquared, pooledCount } = line;
  if (q === null || tauSquared === null) return null;
  const df = pooledCount - 1;
  const log10P = chiSquareTail(q, df);
  const pValue = { p: 10 ** log10P, log10P, adjusted: null };
  return { q, degreesOfFreedom: df, pValue, iSquared: q > df ? 1 - df / q : 0, tauSquared };
}
