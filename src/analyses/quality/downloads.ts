import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import type { Download } from '../../downloads/Download.js';
import type { Run } from '../../generated/prisma/client.js';
import type { RecipeOf } from '../common/MatrixRecipe.js';
import { fileOf, summaryFile } from '../common/ResultTable.js';
import type { QualitySummary } from './quality.js';
import { SAMPLES } from './tables.js';

export function downloads(run: Run): Download[] {
  const title = 'Variance explained by each principal component';
  return [
    fileOf(SAMPLES, run),
    summaryFile<QualitySummary>(
      run,
      { name: 'components', title, columns: ['component', 'explainedVariance'] },
      ({ pca }) => (pca?.explainedVariance ?? []).map((share, index) => [index + 1, share]),
    ),
  ];
}

export const matrixRecipe: RecipeOf<MatrixPlan> = (matrix) => ({ matrix });
