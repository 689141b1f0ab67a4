import fc from 'fast-check';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { matrixFromRows } from '../../src/methods/DenseMatrix.js';
import { principalComponents } from '../../src/methods/principalComponents.js';
import { expectClose, normalMatrix, sum, toRows } from './mixture/support.js';
import { x } from './preclustering/example.js';

describe('principalComponents', () => {
  it('agrees with prcomp(x)', () => {
    const pca = principalComponents(x, { components: 2 });
    const variances = [11.040555784796, 9.224124567403, 2.235319647801];
    expectClose(pca.variances, variances);
    expectClose(
      pca.explainedVariance,
      variances.map((variance) => variance / sum(variances)),
    );
    expectClose(toRows(pca.loadings), [
      [0.4633490840744, -0.4099031783147],
      [-0.5981992626708, 0.5094393744361],
      [0.6538082810944, 0.7566048560389],
    ]);
    expectClose(toRows(pca.scores)[0], [-2.729753413521, -1.5940622435888]);
  });

  it('has the singular values of tall and wide tables, rebuilds them, and makes each largest loading positive', () => {
    const size = fc.integer({ min: 2, max: 10 });
    fc.assert(
      fc.property(size, size, fc.integer(), (rows, columns, seed) => {
        const table = normalMatrix(rows, columns, seed);
        const { variances, scores, loadings } = principalComponents(table, { components: 10 });
        const centered = new Matrix(toRows(table)).center('column');
        const { diagonal } = new SingularValueDecomposition(centered, { autoTranspose: true });
        expectClose(
          variances,
          diagonal.slice(0, Math.min(rows - 1, columns)).map((value) => value ** 2 / (rows - 1)),
        );

        const axes = new Matrix(toRows(loadings)).transpose();
        expectClose(new Matrix(toRows(scores)).mmul(axes).to1DArray(), centered.to1DArray());
        for (const axis of axes.to2DArray()) expect(Math.max(...axis)).toBeGreaterThan(-Math.min(...axis));
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it('is null without two rows that differ', () => {
    for (const rows of [0, 1, 3]) {
      expect(principalComponents(matrixFromRows(Array(rows).fill([0.1, 0.7]), 2), { components: 2 })).toBeNull();
    }
  });
});
