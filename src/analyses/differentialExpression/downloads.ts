import type { Download } from '../../downloads/Download.js';
import type { Run } from '../../generated/prisma/client.js';
import type { Database } from '../../store/Store.js';
import type { MatrixRecipe } from '../common/MatrixRecipe.js';
import { fileOf } from '../common/ResultTable.js';
import { loadSummary } from '../common/summaries.js';
import { Observations } from '../groups/Observations.js';
import type { DifferentialExpressionPlan } from './DifferentialExpressionPlan.js';
import type { DifferentialExpressionSummary } from './DifferentialExpressionSummary.js';
import { GENE_TESTS } from './tables.js';

export async function matrixRecipe(
  { matrix, groups }: DifferentialExpressionPlan,
  db: Database,
  runId: number,
): Promise<MatrixRecipe> {
  const { libraries } = await loadSummary<DifferentialExpressionSummary>(db, runId);
  return libraries ? { matrix, sums: { members: new Observations(groups).members, libraries } } : { matrix };
}

export const downloads = (run: Run): Download[] => [fileOf(GENE_TESTS, run)];
