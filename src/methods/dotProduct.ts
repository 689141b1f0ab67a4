/** The dot product of `length` values of each array, from the given offsets. */
export function dotProduct(
  first: Float64Array,
  firstOffset: number,
  second: Float64Array,
  secondOffset: number,
  length: number,
): number {
  let sum = 0;
  for (let index = 0; index < length; index++) sum += first[firstOffset + index] * second[secondOffset + index];
  return sum;
}
