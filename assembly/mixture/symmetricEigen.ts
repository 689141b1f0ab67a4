import { addMultiple, clear, combine, dot, get, rotate, set } from './rows';

const MAX_STEPS_PER_VALUE = 30;

/**
 * Eigenvalues, largest first, and unit eigenvectors (one a row) of a symmetric matrix, by the symmetric QR algorithm
 * (Golub and Van Loan, Matrix Computations, section 8.3). It overwrites `matrix`, and `work` has room for size + 7.
 */
export function symmetricEigen(matrix: usize, size: i32, values: usize, vectors: usize, work: usize): void {
  clear(vectors, size * size);
  for (let row = 0; row < size; row++) set(vectors, row * size + row, 1);
  for (let row = 0; row < size - 2; row++) reflectRow(matrix, size, row, vectors, work);

  // The diagonal moves to `values`, and the entries beside it to the start of `matrix`.
  let norm: f64 = 0;
  for (let row = 0; row < size; row++) {
    set(values, row, get(matrix, row * size + row));
    set(matrix, row, row < size - 1 ? get(matrix, row * size + row + 1) : 0);
    norm = max(norm, abs(get(values, row)) + abs(get(matrix, row)));
  }
  const negligible = f64.EPSILON * norm;
  for (let last = size - 1; last > 0; last--) {
    for (let step = 0; step < MAX_STEPS_PER_VALUE && abs(get(matrix, last - 1)) > negligible; step++) {
      let first = last - 1;
      while (first > 0 && abs(get(matrix, first - 1)) > negligible) first--;
      shiftedQrStep(values, matrix, first, last, vectors, size);
    }
  }
  sortDescending(values, vectors, size);
}

/** The Householder reflection that clears `row` beyond its first off-diagonal entry. */
function reflectRow(matrix: usize, size: i32, row: i32, vectors: usize, work: usize): void {
  const from = row + 1;
  const length = size - from;
  const normal = matrix + 8 * (row * size + from);
  const corner = normal + 8 * size;
  const squaredNorm = dot(normal, normal, length);
  if (squaredNorm === 0) return;
  const reflected = get(normal, 0) > 0 ? -sqrt(squaredNorm) : sqrt(squaredNorm);
  const weight = 1 / (squaredNorm - reflected * get(normal, 0));
  set(normal, 0, get(normal, 0) - reflected);

  for (let i = 0; i < length; i++) set(work, i, weight * dot(corner + 8 * size * i, normal, length));
  addMultiple(work, (-weight / 2) * dot(work, normal, length), normal, length);
  for (let i = 0; i < length; i++) {
    addMultiple(corner + 8 * size * i, -get(normal, i), work, length);
    addMultiple(corner + 8 * size * i, -get(work, i), normal, length);
  }

  const turned = vectors + 8 * size * from;
  combine(normal, turned, length, size, work);
  for (let i = 0; i < length; i++) addMultiple(turned + 8 * size * i, -weight * get(normal, i), work, size);
  set(normal, 0, reflected);
}

/** One implicit QR step with Wilkinson's shift on rows `first` to `last` of a tridiagonal matrix. */
function shiftedQrStep(diagonal: usize, beside: usize, first: i32, last: i32, vectors: usize, size: i32): void {
  const halfGap = (get(diagonal, last - 1) - get(diagonal, last)) / 2;
  const coupling = get(beside, last - 1) * get(beside, last - 1);
  const root = sqrt(halfGap * halfGap + coupling);
  const shift = get(diagonal, last) - coupling / (halfGap < 0 ? halfGap - root : halfGap + root);

  let lead = get(diagonal, first) - shift;
  let bulge = get(beside, first);
  for (let row = first; row < last; row++) {
    const radius = sqrt(lead * lead + bulge * bulge);
    const cos = lead / radius;
    const sin = bulge / radius;
    if (row > first) set(beside, row - 1, radius);
    const mixed = sin * (get(diagonal, row + 1) - get(diagonal, row)) + 2 * cos * get(beside, row);
    set(diagonal, row, get(diagonal, row) + sin * mixed);
    set(diagonal, row + 1, get(diagonal, row + 1) - sin * mixed);
    lead = cos * mixed - get(beside, row);
    set(beside, row, lead);
    if (row + 1 < last) {
      bulge = sin * get(beside, row + 1);
      set(beside, row + 1, cos * get(beside, row + 1));
    }
    rotate(vectors + 8 * size * row, vectors + 8 * size * (row + 1), size, cos, sin);
  }
}

function sortDescending(values: usize, vectors: usize, size: i32): void {
  for (let row = 0; row < size - 1; row++) {
    let largest = row;
    for (let other = row + 1; other < size; other++) if (get(values, other) > get(values, largest)) largest = other;
    if (largest === row) continue;
    const value = get(values, row);
    set(values, row, get(values, largest));
    set(values, largest, value);
    // A quarter turn swaps the two vectors, up to a sign.
    rotate(vectors + 8 * size * row, vectors + 8 * size * largest, size, 0, 1);
  }
}
