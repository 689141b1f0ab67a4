export interface Moments {
  /** The values present. */
  count: number;
  mean: number;
  /** With n − 1; exactly 0 for equal values, and for fewer than two. */
  variance: number;
}

/** The mean and variance of the values that are not NaN, among those at `indexes` or else all. */
export function moments(values: Float64Array, indexes?: readonly number[]): Moments {
  const { length } = indexes ?? values;
  let count = 0;
  let origin = NaN;
  let sum = 0;
  for (let index = 0; index < length; index++) {
    const value = values[indexes ? indexes[index] : index];
    if (Number.isNaN(value)) continue;
    // Summing differences from the first value keeps the mean of equal values exact.
    if (count++ === 0) origin = value;
    sum += value - origin;
  }
  const mean = origin + sum / count;
  let squares = 0;
  for (let index = 0; index < length; index++) {
    const deviation = values[indexes ? indexes[index] : index] - mean;
    if (!Number.isNaN(deviation)) squares += deviation * deviation;
  }
  return { count, mean, variance: count > 1 ? squares / (count - 1) : 0 };
}

/** Copies the values at these indexes. Give `into` in a loop: a new typed array costs more than filling a short one. */
export function gather(
  values: Float64Array,
  indexes: readonly number[],
  into: Float64Array = new Float64Array(indexes.length),
): Float64Array {
  for (let index = 0; index < indexes.length; index++) into[index] = values[indexes[index]];
  return into;
}

/** Moves the values that are not NaN to the front, and returns a view of them. */
export function present(values: Float64Array): Float64Array {
  let count = 0;
  for (let index = 0; index < values.length; index++) if (!Number.isNaN(values[index])) values[count++] = values[index];
  return count === values.length ? values : values.subarray(0, count);
}
