import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { sortValues } from './sortValues.js';
import { normalTail, toLog10P } from './tails.js';

/** The largest sample for which Royston's approximation holds. */
export const SHAPIRO_WILK_MAX_VALUES = 5000;

/** Royston's corrections to the two outermost weights, as polynomials in 1/√n. */
const WEIGHT_CORRECTIONS = [
  [0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056],
  [0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633],
];

/** The genes of a dataset mostly have one length. */
let latest: { count: number; weights: Float64Array } | undefined;

/**
 * The W test of normality (Shapiro and Wilk 1965) with the weights and tail of Royston (1992), on values without
 * NaN. Null when they are constant, fewer than 3 or more than 5,000.
 */
export function shapiroWilk(values: Float64Array): { statistic: number; log10P: number } | null {
  const count = values.length;
  if (count < 3 || count > SHAPIRO_WILK_MAX_VALUES) return null;
  const sorted = sortValues(values);
  if (sorted[0] === sorted[count - 1]) return null;

  if (latest?.count !== count) latest = { count, weights: upperWeights(count) };
  const { weights } = latest;
  let weighted = 0;
  for (let index = 0; index < weights.length; index++) {
    weighted += weights[index] * (sorted[count - 1 - index] - sorted[index]);
  }
  let sum = 0;
  for (let index = 0; index < count; index++) sum += sorted[index];
  const mean = sum / count;
  let squares = 0;
  for (let index = 0; index < count; index++) squares += (sorted[index] - mean) ** 2;

  const statistic = Math.min(1, (weighted * weighted) / squares);
  return { statistic, log10P: tailOfW(statistic, count) };
}

/** The weights of the upper half of the order statistics, from the largest inward; the lower half mirrors them. */
function upperWeights(count: number): Float64Array {
  if (count === 3) return Float64Array.of(Math.SQRT1_2);
  const scores = Float64Array.from(
    { length: count >> 1 },
    (_, index) => -normalQuantile((index + 0.625) / (count + 0.25), 0, 1),
  );
  const outer = WEIGHT_CORRECTIONS.slice(0, count > 5 ? 2 : 1).map(
    (correction, index) => scores[index] / Math.sqrt(mirroredSquares(scores)) + polynomial(correction, count ** -0.5),
  );
  const innerScale = Math.sqrt((1 - mirroredSquares(outer)) / mirroredSquares(scores.subarray(outer.length)));
  return scores.map((score, index) => outer[index] ?? score * innerScale);
}

function tailOfW(w: number, count: number): number {
  if (count === 3) {
    // Exact, and 0 at the least possible W, which two equal values reach.
    const p = (6 / Math.PI) * Math.asin(Math.sqrt(w)) - 2;
    return toLog10P(Math.log(Math.max(p, Number.EPSILON)));
  }
  if (count <= 11) {
    const transformed = -Math.log(0.459 * count - 2.273 - Math.log1p(-w));
    const mean = polynomial([0.544, -0.39978, 0.025054, -0.0006714], count);
    return normalTail((transformed - mean) / Math.exp(polynomial([1.3822, -0.77857, 0.062767, -0.0020322], count)));
  }
  const logCount = Math.log(count);
  const mean = polynomial([-1.5861, -0.31082, -0.083751, 0.0038915], logCount);
  return normalTail((Math.log1p(-w) - mean) / Math.exp(polynomial([-0.4803, -0.082676, 0.0030302], logCount)));
}

function mirroredSquares(half: Iterable<number>): number {
  let sum = 0;
  for (const value of half) sum += value * value;
  return 2 * sum;
}

function polynomial(coefficients: readonly number[], x: number): number {
  return coefficients.reduceRight((sum, coefficient) => sum * x + coefficient);
}
