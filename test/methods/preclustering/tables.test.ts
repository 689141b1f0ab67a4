import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { centerRows } from '../../../src/methods/preclustering/centerRows.js';
import { interactionTable } from '../../../src/methods/preclustering/interactionTable.js';
import { levelMeans } from '../../../src/methods/preclustering/levelMeans.js';
import { expectClose, toRows } from '../mixture/support.js';
import { x } from './example.js';

it('centerRows subtracts each row’s mean, leaving a flat row exactly zero', () => {
  expect(
    toRows(
      centerRows(
        matrixFromRows([
          [1, 2, 6],
          [0.1, 0.1, 0.1],
        ]),
      ),
    ),
  ).toEqual([
    [-2, -1, 3],
    [0, 0, 0],
  ]);
});

it('levelMeans weighs the cells of a level equally, whatever their sizes', () => {
  const matrix = matrixFromRows([
    [1, 2, 3, 10, 7, 99],
    [0, 0, 6, 4, -1, 99],
  ]);
  expect(toRows(levelMeans(matrix, [[[0, 1, 2], [3]], [[4]]]))).toEqual([
    [6, 7],
    [3, -1],
  ]);
});

it('interactionTable holds the residuals of the additive model', () => {
  // 15 * resid(lm(c(x) ~ factor(row(x)) + factor(col(x))))
  const expected = [0, 24, -24, 5, -31, 26, 55, -26, -29, -40, 59, -19, -20, -26, 46];
  expectClose(
    interactionTable(x).values,
    expected.map((value) => value / 15),
  );
});
