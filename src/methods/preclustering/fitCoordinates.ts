import { createMatrix, type DenseMatrix } from '../DenseMatrix.js';
import { principalComponents } from '../principalComponents.js';

/**
 * The coordinates in which mixtures are fitted: E itself if its centred columns have full rank, else its scores on the
 * principal axes that carry variance. Along a null axis every Gaussian would be singular.
 */
export function fitCoordinates(e: DenseMatrix): DenseMatrix {
  const pca = principalComponents(e, { components: e.columns });
  if (!pca) return createMatrix(e.rows, 0);
  return pca.scores.columns === e.columns ? e : pca.scores;
}
