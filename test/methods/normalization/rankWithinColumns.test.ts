import { rankWithinColumns } from '../../../src/methods/normalization/rankWithinColumns.js';

// R: (rank(x, na.last = "keep") - 0.5) / sum(!is.na(x)), for x = c(5, -1, 5, 9) and c(NA, 2, 1, NA).
test('ties share a rank, and missing values take none', () => {
  const rows = [
    [5, NaN],
    [-1, 2],
    [5, 1],
    [9, NaN],
  ].map((row) => Float64Array.from(row));
  rankWithinColumns(rows);
  expect(rows.map((row) => [...row])).toEqual([
    [0.5, NaN],
    [0.125, 0.75],
    [0.5, 0.25],
    [0.875, NaN],
  ]);
});
