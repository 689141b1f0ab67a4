import { createMatrix, type DenseMatrix, rowOf } from './DenseMatrix.js';
import { meanColumnVariance } from './mixture/meanColumnVariance.js';
import { projectRows } from './projectRows.js';
import { symmetricEigen } from './symmetricEigen.js';
import { centerColumns } from './preclustering/centerColumns.js';

/** A component with less than this share of the first one's variance is rounding error. */
const NULL_SHARE = 1e-11;
/** Loadings this close in size count as tied, so that rounding cannot decide a sign. */
const TIE_TOLERANCE = 1e-9;

export interface PrincipalComponents {
  /** The share of the variance in every component that has any, descending. */
  explainedVariance: number[];
  /** The sample variance of the same components. */
  variances: number[];
  /** Rows × kept components. */
  scores: DenseMatrix;
  /** Columns × kept components. Each component has unit length, and its largest loading is positive. */
  loadings: DenseMatrix;
}

/**
 * Principal components of the centred, unscaled columns, as R's `prcomp` defines them, keeping scores and loadings of
 * at most `components`. Null if there are no two rows that differ.
 */
export function principalComponents(
  x: DenseMatrix,
  { components }: { components: number },
): PrincipalComponents | null {
  if (meanColumnVariance(x) === 0) return null;
  const centered = centerColumns(x);
  const transposed = transpose(centered);
  // XᵀX and XXᵀ have the same non-zero eigenvalues, so the smaller one is decomposed.
  const isWide = x.columns > x.rows;
  const products = isWide ? project(centered, centered) : project(transposed, transposed);
  const eigenvalues = new Float64Array(products.rows);
  const eigenvectors = createMatrix(products.rows, products.rows);
  symmetricEigen(products.values, eigenvalues, eigenvectors.values);

  const spreads = Array.from(eigenvalues).filter((spread) => spread > NULL_SHARE * eigenvalues[0]);
  const kept = Math.min(components, spreads.length);
  const leading = { rows: kept, columns: products.rows, values: eigenvectors.values.subarray(0, kept * products.rows) };
  const axes = isWide ? project(leading, transposed) : leading;
  for (let component = 0; component < kept; component++) standardizeAxis(rowOf(axes, component));

  const total = spreads.reduce((sum, spread) => sum + spread);
  return {
    explainedVariance: spreads.map((spread) => spread / total),
    variances: spreads.map((spread) => spread / (x.rows - 1)),
    scores: project(centered, axes),
    loadings: transpose(axes),
  };
}

function standardizeAxis(axis: Float64Array): void {
  const length = Math.sqrt(axis.reduce((sum, value) => sum + value * value, 0));
  const largest = axis.reduce((best, value) => (Math.abs(value) > Math.abs(best) * (1 + TIE_TOLERANCE) ? value : best));
  for (let column = 0; column < axis.length; column++) axis[column] *= Math.sign(largest) / length;
}

/** matrix · axesᵀ. */
function project(matrix: DenseMatrix, axes: DenseMatrix): DenseMatrix {
  const result = createMatrix(matrix.rows, axes.rows);
  projectRows(matrix.values, axes.values, matrix.columns, result.values);
  return result;
}

function transpose({ rows, columns, values }: DenseMatrix): DenseMatrix {
  const transposed = createMatrix(columns, rows);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      transposed.values[column * rows + row] = values[row * columns + column];
    }
  }
  return transposed;
}
