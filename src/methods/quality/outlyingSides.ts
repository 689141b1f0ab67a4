import { sortedQuantile } from '../statistics/sortedQuantile.js';

/** Makes the median absolute deviation of normal values their standard deviation. */
const MAD_SCALE = 1.4826;
const ROBUST_Z_LIMIT = 3.5;

export function median(values: readonly number[]): number {
  return sortedQuantile(Float64Array.from(values).sort(), 0.5);
}

/**
 * 1 for a value far above the others, −1 far below, else 0; NaN is ignored. Far is over 3.5 robust deviations from
 * the median, and over `leastGap`, since among very like samples a harmless difference is already many deviations.
 */
export function outlyingSides(values: readonly number[], leastGap: number): number[] {
  const present = values.filter((value) => !Number.isNaN(value));
  const centre = median(present);
  const deviation = MAD_SCALE * median(present.map((value) => Math.abs(value - centre)));
  const limit = Math.max(ROBUST_Z_LIMIT * deviation, leastGap);
  return values.map((value) => (Math.abs(value - centre) > limit ? Math.sign(value - centre) : 0));
}
