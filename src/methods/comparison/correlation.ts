import { moments } from '../statistics/moments.js';

/** Pearson's correlation; null for fewer than three pairs, or if a side is constant. */
export function correlation(first: Float64Array, second: Float64Array): number | null {
  const [x, y] = [moments(first), moments(second)];
  if (x.count < 3 || x.variance === 0 || y.variance === 0) return null;
  let products = 0;
  for (let index = 0; index < first.length; index++) products += (first[index] - x.mean) * (second[index] - y.mean);
  return Math.max(-1, Math.min(1, products / (x.count - 1) / Math.sqrt(x.variance * y.variance)));
}
