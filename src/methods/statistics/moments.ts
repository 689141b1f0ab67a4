export interface Moments {
  /** The values present. */
  count: number;
  mean: number;
  /** With n − 1; exactly 0 for equal values, and for fewer than two. */
  variance: number;
}

/** The mean and variance of the values that are not NaN. */
export function moments(values: ArrayLike<number>): Moments {
  let count = 0;
  let origin = NaN;
  let sum = 0;
  for (let index = 0; index < values.length; index++) {
    if (Number.isNaN(values[index])) continue;
    // Summing differences from the first value keeps the mean of equal values exact.
    if (count++ === 0) origin = values[index];
    sum += values[index] - origin;
  }
  const mean = origin + sum / count;
  let squares = 0;
  for (let index = 0; index < values.length; index++) {
    if (!Number.isNaN(values[index])) squares += (values[index] - mean) ** 2;
  }
  return { count, mean, variance: count > 1 ? squares / (count - 1) : 0 };
}

/** A copy of the values at these indexes. */
export function gather(values: ArrayLike<number>, indexes: readonly number[]): Float64Array {
  const gathered = new Float64Array(indexes.length);
  for (let index = 0; index < indexes.length; index++) gathered[index] = values[indexes[index]];
  return gathered;
}

/** Moves the values that are not NaN to the front, and returns a view of them. */
export function present(values: Float64Array): Float64Array {
  let count = 0;
  for (let index = 0; index < values.length; index++) if (!Number.isNaN(values[index])) values[count++] = values[index];
  return values.subarray(0, count);
}
