import { toLog10P } from './tails.js';

/**
 * The omnibus K² test of normality, from skewness and kurtosis (D'Agostino, Belanger and D'Agostino 1990), on values
 * without NaN. Null when they are constant or fewer than 8.
 */
export function dagostinoPearson(values: Float64Array): { statistic: number; log10P: number } | null {
  const count = values.length;
  if (count < 8) return null;
  // Measured from the first value, constant values have a variance of exactly 0.
  const origin = values[0];
  let sum = 0;
  for (let index = 0; index < count; index++) sum += values[index] - origin;
  const mean = sum / count;
  let squares = 0;
  let cubes = 0;
  let fourthPowers = 0;
  for (let index = 0; index < count; index++) {
    const deviation = values[index] - origin - mean;
    const square = deviation * deviation;
    squares += square;
    cubes += square * deviation;
    fourthPowers += square * square;
  }
  if (squares === 0) return null;

  const variance = squares / count;
  const skewness = cubes / count / variance ** 1.5;
  const kurtosis = fourthPowers / count / variance ** 2;
  const statistic = skewnessScore(skewness, count) ** 2 + kurtosisScore(kurtosis, count) ** 2;
  return { statistic, log10P: toLog10P(-statistic / 2) };
}

/** Skewness as a standard normal score (D'Agostino 1970). */
function skewnessScore(skewness: number, n: number): number {
  const standardised = skewness * Math.sqrt(((n + 1) * (n + 3)) / (6 * (n - 2)));
  const ownKurtosis = (3 * (n * n + 27 * n - 70) * (n + 1) * (n + 3)) / ((n - 2) * (n + 5) * (n + 7) * (n + 9));
  const wSquared = Math.sqrt(2 * (ownKurtosis - 1)) - 1;
  return Math.asinh(standardised * Math.sqrt((wSquared - 1) / 2)) / Math.sqrt(Math.log(wSquared) / 2);
}

/** Kurtosis as a standard normal score (Anscombe and Glynn 1983). */
function kurtosisScore(kurtosis: number, n: number): number {
  const mean = (3 * (n - 1)) / (n + 1);
  const variance = (24 * n * (n - 2) * (n - 3)) / ((n + 1) ** 2 * (n + 3) * (n + 5));
  const standardised = (kurtosis - mean) / Math.sqrt(variance);
  const ownSkewness =
    ((6 * (n * n - 5 * n + 2)) / ((n + 7) * (n + 9))) * Math.sqrt((6 * (n + 3) * (n + 5)) / (n * (n - 2) * (n - 3)));
  const df = 6 + (8 / ownSkewness) * (2 / ownSkewness + Math.sqrt(1 + 4 / ownSkewness ** 2));
  const root = Math.cbrt((1 - 2 / df) / (1 + standardised * Math.sqrt(2 / (df - 4))));
  return (1 - 2 / (9 * df) - root) / Math.sqrt(2 / (9 * df));
}
