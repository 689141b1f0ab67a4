import fc from 'fast-check';
import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { imputeNearestNeighbours } from '../../../src/methods/preclustering/imputeNearestNeighbours.js';
import { Random } from '../../../src/methods/Random.js';
import { expectClose, mean, normalMatrix, toRows } from '../mixture/support.js';

const present = (values) => values.filter((value) => !Number.isNaN(value));

/** Sorts all genes by distance for every missing cell. */
function plainImputation(rows) {
  const distance = (row, other) => mean(present(row.map((value, column) => (value - other[column]) ** 2)));
  return rows.map((row) =>
    row.map((value, column) => {
      if (!Number.isNaN(value)) return value;
      const donors = rows
        .filter((other) => !Number.isNaN(other[column] + distance(row, other)))
        .sort((first, second) => distance(row, first) - distance(row, second));
      return mean(donors.length > 0 ? donors.slice(0, 10).map((donor) => donor[column]) : present(row)) || 0;
    }),
  );
}

describe('imputeNearestNeighbours', () => {
  it('averages the ten nearest genes', () => {
    const matrix = matrixFromRows([[0, NaN], ...Array.from({ length: 15 }, (_, gene) => [15 - gene, 150 - 10 * gene])]);
    expect(imputeNearestNeighbours(matrix)).toBe(1);
    expect(matrix.values[1]).toBe(55);
  });

  it('gives a column that is missing everywhere the genes’ means, and an empty gene zeros', () => {
    const matrix = matrixFromRows([
      [1, NaN, 3],
      [5, NaN, 9],
      [NaN, NaN, NaN],
    ]);
    expect(imputeNearestNeighbours(matrix)).toBe(5);
    expect(toRows(matrix)).toEqual([
      [1, 2, 3],
      [5, 7, 9],
      [0, 0, 0],
    ]);
  });

  it('agrees with sorting all genes for every cell', () => {
    const shapes = [fc.integer({ min: 1, max: 30 }), fc.integer({ min: 1, max: 6 })];
    fc.assert(
      fc.property(...shapes, fc.constantFrom(0, 0.1, 0.5), fc.integer(), (genes, columns, missingShare, seed) => {
        const random = new Random(seed + 1);
        const rows = toRows(normalMatrix(genes, columns, seed)).map((row) =>
          row.map((value) => (random.uniform() < missingShare ? NaN : value)),
        );
        const matrix = matrixFromRows(rows);
        expect(imputeNearestNeighbours(matrix)).toBe(genes * columns - present(rows.flat()).length);
        expectClose(matrix.values, plainImputation(rows));
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});
