import type { DenseMatrix } from '../DenseMatrix.js';
import { dotProduct } from '../dotProduct.js';
import { centerRows } from './centerRows.js';

/** A profile that varies by less than 1e-12 of its values is flat but for rounding. */
const FLAT_SHARE = 1e-24;

/**
 * The mean Pearson correlation over all pairs of rows (de Haan et al. 2010, equation 3). Flat rows have no correlation
 * and are left out; null if fewer than two rows remain.
 */
export function intraClassCorrelation(profiles: DenseMatrix): number | null {
  const { columns, values } = profiles;
  const centered = centerRows(profiles).values;
  // For n centred rows of unit length, |their sum|² = n + the correlations of all ordered pairs.
  const sum = new Float64Array(columns);
  let count = 0;
  for (let from = 0; from < values.length; from += columns) {
    const spread = dotProduct(centered, from, centered, from, columns);
    if (spread <= FLAT_SHARE * dotProduct(values, from, values, from, columns)) continue;
    const length = Math.sqrt(spread);
    for (let column = 0; column < columns; column++) sum[column] += centered[from + column] / length;
    count++;
  }
  if (count < 2) return null;
  return Math.min(1, (dotProduct(sum, 0, sum, 0, columns) - count) / (count * (count - 1)));
}
