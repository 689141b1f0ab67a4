import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';

/** The `x` of the R calls beside the expected values. */
export const x = matrixFromRows([
  [2, 4, 1],
  [3, 1, 5],
  [7, 2, 2],
  [1, 8, 3],
  [4, 4, 9],
]);
