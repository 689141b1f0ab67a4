import fc from 'fast-check';
import { projectRows } from '../../src/methods/projectRows.js';
import { expectClose, normalMatrix, sum, toRows } from './mixture/support.js';

it('takes the dot product of every row with every axis, also where tiles overhang', () => {
  const size = fc.integer({ min: 1, max: 8 });
  fc.assert(
    fc.property(size, size, size, (rowCount, axisCount, columns) => {
      const [rows, axes] = [normalMatrix(rowCount, columns, 1), normalMatrix(axisCount, columns, 2)];
      const result = new Float64Array(rowCount * axisCount);
      projectRows(rows.values, axes.values, columns, result);
      const dot = (row, axis) => sum(row.map((value, column) => value * axis[column]));
      expectClose(
        result,
        toRows(rows).map((row) => toRows(axes).map((axis) => dot(row, axis))),
      );
    }),
    { seed: 1, numRuns: 60 },
  );
});
