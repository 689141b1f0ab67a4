import fc from 'fast-check';
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { symmetricEigen } from '../../src/methods/symmetricEigen.js';
import { expectClose } from './mixture/support.js';

// Small whole numbers often give zero rows and repeated eigenvalues.
const symmetricMatrices = fc
  .integer({ min: 1, max: 8 })
  .chain((size) => fc.array(fc.integer({ min: -1, max: 1 }), { minLength: size * size, maxLength: size * size }))
  .map((cells) => Matrix.from1DArray(Math.sqrt(cells.length), Math.sqrt(cells.length), cells))
  .chain((half) => fc.constantFrom(Matrix.add(half, half.transpose()), half.mmul(half.transpose())));

it('finds the eigenvalues of ml-matrix, with orthonormal vectors that rebuild the matrix', () => {
  fc.assert(
    fc.property(symmetricMatrices, (matrix) => {
      const size = matrix.rows;
      const values = new Float64Array(size);
      const cells = new Float64Array(size * size).fill(NaN);
      symmetricEigen(Float64Array.from(matrix.to1DArray()), values, cells);

      const vectors = Matrix.from1DArray(size, size, Array.from(cells));
      expectClose(values, new EigenvalueDecomposition(matrix).realEigenvalues.toReversed());
      expectClose(vectors.mmul(vectors.transpose()).to1DArray(), Matrix.eye(size).to1DArray());
      expectClose(vectors.transpose().mulRowVector(Array.from(values)).mmul(vectors).to1DArray(), matrix.to1DArray());
    }),
    { seed: 1, numRuns: 150 },
  );
});
