/** Turns rows `first` and `second` of a square matrix in their plane: first ← cos·first + sin·second. */
export function rotatePlane(
  matrix: Float64Array,
  size: number,
  first: number,
  second: number,
  cos: number,
  sin: number,
): void {
  for (let left = first * size, right = second * size, end = left + size; left < end; left++, right++) {
    const value = matrix[left];
    const other = matrix[right];
    matrix[left] = cos * value + sin * other;
    matrix[right] = cos * other - sin * value;
  }
}
