import { sharedBuffer } from './sharedMemory.js';

/** A row-major matrix: cell (row, column) is `values[row * columns + column]`. NaN marks a missing value. */
export interface DenseMatrix {
  readonly rows: number;
  readonly columns: number;
  readonly values: Float64Array;
}

/** A matrix of zeros. */
export function createMatrix(rows: number, columns: number): DenseMatrix {
  return { rows, columns, values: new Float64Array(rows * columns) };
}

/** A view of one row; writing to it changes the matrix. */
export function rowOf(matrix: DenseMatrix, row: number): Float64Array {
  return matrix.values.subarray(row * matrix.columns, (row + 1) * matrix.columns);
}

export function matrixFromRows(rows: readonly ArrayLike<number>[], columns = rows[0]?.length ?? 0): DenseMatrix {
  const matrix = createMatrix(rows.length, columns);
  rows.forEach((values, row) => matrix.values.set(values, row * columns));
  return matrix;
}

/** A copy of the given rows, in the given order. */
export function selectRows(matrix: DenseMatrix, rows: ArrayLike<number>): DenseMatrix {
  return matrixFromRows(
    Array.from(rows, (row) => rowOf(matrix, row)),
    matrix.columns,
  );
}

/** A matrix of zeros on shared memory, which threads can read without a copy. */
export function sharedMatrix(rows: number, columns: number): DenseMatrix {
  return { rows, columns, values: new Float64Array(sharedBuffer(rows * columns * Float64Array.BYTES_PER_ELEMENT)) };
}

/** The matrix itself if it is on shared memory, else a copy there. */
export function toShared(matrix: DenseMatrix): DenseMatrix {
  if (matrix.values.buffer instanceof SharedArrayBuffer) return matrix;
  const shared = sharedMatrix(matrix.rows, matrix.columns);
  shared.values.set(matrix.values);
  return shared;
}

/** Moves row `order[i]` to place i, without a second copy of the matrix. */
export function reorderRows(matrix: DenseMatrix, order: readonly number[]): void {
  const spare = new Float64Array(matrix.columns);
  const isPlaced = new Uint8Array(order.length);
  for (let start = 0; start < order.length; start++) {
    if (isPlaced[start]) continue;
    spare.set(rowOf(matrix, start));
    for (let place = start; !isPlaced[place]; place = order[place]) {
      rowOf(matrix, place).set(order[place] === start ? spare : rowOf(matrix, order[place]));
      isPlaced[place] = 1;
    }
  }
}

const LANES = 8;

/** The sum of some rows. Eight columns at a time stay in registers, which is several times as fast as adding row to row. */
export function sumOfRows({ columns, values }: DenseMatrix, rows: ArrayLike<number>, into: Float64Array): Float64Array {
  if (columns < LANES) {
    into.fill(0);
    for (let index = 0; index < rows.length; index++) {
      for (let column = 0; column < columns; column++) into[column] += values[rows[index] * columns + column];
    }
    return into;
  }
  for (let next = 0; next < columns; next += LANES) {
    // The last eight overlap those before them.
    const first = Math.min(next, columns - LANES);
    let a = 0,
      b = 0,
      c = 0,
      d = 0,
      e = 0,
      f = 0,
      g = 0,
      h = 0;
    for (let index = 0; index < rows.length; index++) {
      const cell = rows[index] * columns + first;
      a += values[cell];
      b += values[cell + 1];
      c += values[cell + 2];
      d += values[cell + 3];
      e += values[cell + 4];
      f += values[cell + 5];
      g += values[cell + 6];
      h += values[cell + 7];
    }
    into[first] = a;
    into[first + 1] = b;
    into[first + 2] = c;
    into[first + 3] = d;
    into[first + 4] = e;
    into[first + 5] = f;
    into[first + 6] = g;
    into[first + 7] = h;
  }
  return into;
}
