import fc from 'fast-check';
import { matrixFromRows, reorderRows, selectRows } from '../../src/methods/DenseMatrix.js';

test('rows reordered in place are those that a copy in that order has', () => {
  const places = [...Array(12).keys()];
  fc.assert(
    fc.property(fc.shuffledSubarray(places, { minLength: places.length }), (order) => {
      const matrix = matrixFromRows(places.map((row) => [row, -row]));
      const expected = selectRows(matrix, order);
      reorderRows(matrix, order);
      expect(matrix).toEqual(expected);
    }),
    { seed: 1, numRuns: 100 },
  );
});
