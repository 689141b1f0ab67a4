import { createMatrix, type DenseMatrix, rowOf } from '../DenseMatrix.js';

/**
 * A bicluster's genes standardised over its conditions, and the bounds at each condition whose band has the area MSA
 * (Giráldez et al. 2007, Figure 1). A constant gene becomes all 0.
 */
export function standardBand(cells: DenseMatrix): {
  standardized: DenseMatrix;
  lower: Float64Array;
  upper: Float64Array;
} {
  const { rows, columns } = cells;
  const standardized = createMatrix(rows, columns);
  const lower = new Float64Array(columns).fill(Infinity);
  const upper = new Float64Array(columns).fill(-Infinity);
  for (let gene = 0; gene < rows; gene++) {
    // Measured from its first value, a constant gene is exactly 0.
    const profile = rowOf(cells, gene).map((value, _, row) => value - row[0]);
    const mean = profile.reduce((sum, value) => sum + value, 0) / columns;
    const deviation = Math.sqrt(profile.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (columns - 1));
    profile.forEach((value, condition) => {
      const standard = deviation > 0 ? (value - mean) / deviation : 0;
      standardized.values[gene * columns + condition] = standard;
      lower[condition] = Math.min(lower[condition], standard);
      upper[condition] = Math.max(upper[condition], standard);
    });
  }
  return { standardized, lower, upper };
}
