import digamma from '@stdlib/math-base-special-digamma';
import trigamma from '@stdlib/math-base-special-trigamma';
import { rememberLast } from '../rememberLast.js';
import { sortedQuantile } from '../statistics/sortedQuantile.js';
import { sortValues } from '../statistics/sortValues.js';
import type { GeneFit } from './fitGene.js';
import { naturalSpline } from './naturalSpline.js';

/** Variances are raised to this share of their median before their logarithm is taken, as in limma. */
const VARIANCE_FLOOR = 1e-5;
/** The trend gains a parameter at each of these numbers of genes, as in limma. */
const GENES_FOR_TREND_PARAMETER = [0, 3, 6, 30];

/** The mean and the variance of ln(χ² / df). */
const logBias = rememberLast((df) => digamma(df / 2) - Math.log(df / 2));
const logSpread = rememberLast((df) => trigamma(df / 2));

export interface VariancePrior {
  /** Infinity when the variances differ no more than chance alone would make them. */
  df: number;
  varianceAt: (mean: number) => number;
}

/**
 * The scaled inverse chi-square prior of the genes' variances, from the mean and variance of their logarithms (Smyth
 * 2004, section 6.2). With `trend` its scale is a smooth function of a gene's mean (Law et al. 2014).
 */
export function variancePrior(
  allFits: readonly Pick<GeneFit, 'mean' | 'residualDf' | 'residualVariance'>[],
  options: { trend: boolean },
): VariancePrior {
  const fits = allFits.filter((fit) => fit.residualDf > 0);
  if (fits.length < 2) return { df: 0, varianceAt: () => 0 };

  const median = sortedQuantile(sortValues(new Float64Array(fits.map((fit) => fit.residualVariance))), 0.5);
  const variances = fits.map((fit) => Math.max(fit.residualVariance, VARIANCE_FLOOR * (median || 1)));
  const logVariances = fits.map((fit, gene) => Math.log(variances[gene]) - logBias(fit.residualDf));
  const means = fits.map((fit) => fit.mean);

  const affordable = GENES_FOR_TREND_PARAMETER.filter((least) => fits.length >= least).length;
  const knotCount = options.trend ? Math.min(affordable, new Set(means).size) : 1;
  const overall = average(logVariances);
  const centre =
    knotCount > 1 ? naturalSpline(means, logVariances, knotCount) : { at: () => overall, parameterCount: 1 };

  const squares = logVariances.reduce((sum, value, gene) => sum + (value - centre.at(means[gene])) ** 2, 0);
  const byChance = average(fits.map((fit) => logSpread(fit.residualDf)));
  const excess = squares / (fits.length - centre.parameterCount) - byChance;
  if (excess > 0) {
    const df = 2 * inverseTrigamma(excess);
    return { df, varianceAt: (mean) => Math.exp(centre.at(mean) + logBias(df)) };
  }
  // All genes share one variance, and without a trend their plain mean is its best estimate.
  const pooled = average(variances);
  return { df: Infinity, varianceAt: (mean) => (knotCount > 1 ? Math.exp(centre.at(mean)) : pooled) };
}

/** By bisection, between the bounds that 1/x < ψ′(x) < 1/x + 1/x² give. */
function inverseTrigamma(value: number): number {
  let low = 1 / value;
  let high = (1 + Math.sqrt(1 + 4 * value)) / (2 * value);
  while (high - low > 1e-14 * high) {
    const middle = (low + high) / 2;
    if (trigamma(middle) > value) low = middle;
    else high = middle;
  }
  return high;
}

function average(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
