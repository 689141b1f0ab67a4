import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { centerRows } from '../../../src/methods/preclustering/centerRows.js';
import { fitCoordinates } from '../../../src/methods/preclustering/fitCoordinates.js';
import { expectClose, normalMatrix, sum, toRows } from '../mixture/support.js';
import { x } from './example.js';

function squaredDistances(matrix) {
  const rows = toRows(matrix);
  return rows.map((row) => rows.map((other) => sum(row.map((value, column) => (value - other[column]) ** 2))));
}

describe('fitCoordinates', () => {
  it('is E itself at full rank', () => {
    expect(fitCoordinates(x)).toBe(x);
  });

  it.each([
    ['centred genes', centerRows(normalMatrix(12, 5, 1)), 4],
    ['a constant column', matrixFromRows(toRows(x).map((row) => [0.7, ...row])), 3],
    ['fewer genes than columns', normalMatrix(5, 24, 1), 4],
    ['identical genes', matrixFromRows(Array(3).fill([0.1, 0.2, 0.7])), 0],
  ])('drops the null axes of %s and keeps all distances', (_, e, rank) => {
    const coordinates = fitCoordinates(e);
    expect(coordinates.columns).toBe(rank);
    expectClose(squaredDistances(coordinates), squaredDistances(e));
  });
});
