import { dotProduct } from './dotProduct.js';
import { rotatePlane } from './rotatePlane.js';

const MAX_STEPS_PER_VALUE = 30;

/**
 * Eigenvalues, largest first, and unit eigenvectors (one a row) of a symmetric matrix, by the symmetric QR algorithm
 * (Golub and Van Loan, Matrix Computations, section 8.3). It overwrites `matrix` and allocates nothing, since EM calls
 * it for every component at every step.
 */
export function symmetricEigen(matrix: Float64Array, values: Float64Array, vectors: Float64Array): void {
  const size = values.length;
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) vectors[row * size + column] = row === column ? 1 : 0;
  }
  for (let row = 0; row < size - 2; row++) reflectRow(matrix, size, row, vectors, values);

  // The diagonal moves to `values`, and the entries beside it to the start of `matrix`.
  let norm = 0;
  for (let row = 0; row < size; row++) {
    values[row] = matrix[row * size + row];
    matrix[row] = row < size - 1 ? matrix[row * size + row + 1] : 0;
    norm = Math.max(norm, Math.abs(values[row]) + Math.abs(matrix[row]));
  }
  const negligible = Number.EPSILON * norm;
  for (let last = size - 1; last > 0; last--) {
    for (let step = 0; step < MAX_STEPS_PER_VALUE && Math.abs(matrix[last - 1]) > negligible; step++) {
      let first = last - 1;
      while (first > 0 && Math.abs(matrix[first - 1]) > negligible) first--;
      shiftedQrStep(values, matrix, first, last, vectors);
    }
  }
  sortDescending(values, vectors);
}

/** The Householder reflection that clears `row` beyond its first off-diagonal entry. */
function reflectRow(matrix: Float64Array, size: number, row: number, vectors: Float64Array, work: Float64Array): void {
  const from = row + 1;
  const length = size - from;
  const normal = row * size + from;
  const squaredNorm = dotProduct(matrix, normal, matrix, normal, length);
  if (squaredNorm === 0) return;
  const reflected = matrix[normal] > 0 ? -Math.sqrt(squaredNorm) : Math.sqrt(squaredNorm);
  const weight = 1 / (squaredNorm - reflected * matrix[normal]);
  matrix[normal] -= reflected;

  for (let i = 0; i < length; i++)
    work[i] = weight * dotProduct(matrix, (from + i) * size + from, matrix, normal, length);
  const along = (weight / 2) * dotProduct(work, 0, matrix, normal, length);
  for (let i = 0; i < length; i++) work[i] -= along * matrix[normal + i];
  for (let i = 0; i < length; i++) {
    const offset = (from + i) * size + from;
    for (let j = 0; j < length; j++) matrix[offset + j] -= matrix[normal + i] * work[j] + work[i] * matrix[normal + j];
  }

  for (let j = 0; j < size; j++) work[j] = 0;
  for (let i = 0; i < length; i++) {
    const factor = weight * matrix[normal + i];
    for (let j = 0; j < size; j++) work[j] += factor * vectors[(from + i) * size + j];
  }
  for (let i = 0; i < length; i++) {
    const factor = matrix[normal + i];
    for (let j = 0; j < size; j++) vectors[(from + i) * size + j] -= factor * work[j];
  }
  matrix[normal] = reflected;
}

/** One implicit QR step with Wilkinson's shift on rows `first` to `last` of a tridiagonal matrix. */
function shiftedQrStep(
  diagonal: Float64Array,
  beside: Float64Array,
  first: number,
  last: number,
  vectors: Float64Array,
): void {
  const halfGap = (diagonal[last - 1] - diagonal[last]) / 2;
  const coupling = beside[last - 1] * beside[last - 1];
  const root = Math.sqrt(halfGap * halfGap + coupling);
  const shift = diagonal[last] - coupling / (halfGap < 0 ? halfGap - root : halfGap + root);

  let lead = diagonal[first] - shift;
  let bulge = beside[first];
  for (let row = first; row < last; row++) {
    const radius = Math.sqrt(lead * lead + bulge * bulge);
    const cos = lead / radius;
    const sin = bulge / radius;
    if (row > first) beside[row - 1] = radius;
    const mixed = sin * (diagonal[row + 1] - diagonal[row]) + 2 * cos * beside[row];
    diagonal[row] += sin * mixed;
    diagonal[row + 1] -= sin * mixed;
    lead = beside[row] = cos * mixed - beside[row];
    if (row + 1 < last) {
      bulge = sin * beside[row + 1];
      beside[row + 1] *= cos;
    }
    rotatePlane(vectors, diagonal.length, row, row + 1, cos, sin);
  }
}

function sortDescending(values: Float64Array, vectors: Float64Array): void {
  const size = values.length;
  for (let row = 0; row < size - 1; row++) {
    let largest = row;
    for (let other = row + 1; other < size; other++) if (values[other] > values[largest]) largest = other;
    if (largest === row) continue;
    const value = values[row];
    values[row] = values[largest];
    values[largest] = value;
    // A quarter turn swaps the two vectors, up to a sign.
    rotatePlane(vectors, size, row, largest, 0, 1);
  }
}
