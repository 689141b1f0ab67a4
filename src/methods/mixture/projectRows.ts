import { dotProduct } from './dotProduct.js';

/** Writes rows · axesᵀ to `result`. Both inputs are row-major with `columns` columns. */
export function projectRows(rows: Float64Array, axes: Float64Array, columns: number, result: Float64Array): void {
  let cell = 0;
  for (let row = 0; row < rows.length; row += columns) {
    let axis = 0;
    // Three axes at a time read each value once and keep three independent sums in flight.
    for (; axis + 3 * columns <= axes.length; axis += 3 * columns) {
      let first = 0;
      let second = 0;
      let third = 0;
      for (let column = 0; column < columns; column++) {
        const value = rows[row + column];
        first += value * axes[axis + column];
        second += value * axes[axis + columns + column];
        third += value * axes[axis + 2 * columns + column];
      }
      result[cell++] = first;
      result[cell++] = second;
      result[cell++] = third;
    }
    for (; axis < axes.length; axis += columns) result[cell++] = dotProduct(rows, row, axes, axis, columns);
  }
}
