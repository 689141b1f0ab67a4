import { GENE_COLUMNS, named, prefixed, pValue, spread, stored, WITH_GENE } from '../../downloads/columns.js';
import { type Download, tableDownload } from '../../downloads/Download.js';
import { storedTable } from '../../downloads/storedTable.js';
import type { Run } from '../../generated/prisma/client.js';
import { sql } from '../../store/pagedList.js';
import type { Database } from '../../store/Store.js';
import type { MatrixRecipe } from '../common/MatrixRecipe.js';
import { loadSummary } from '../common/summaries.js';
import { Observations } from '../groups/Observations.js';
import type { DifferentialExpressionPlan } from './DifferentialExpressionPlan.js';
import type { DifferentialExpressionSummary } from './DifferentialExpressionSummary.js';

export async function matrixRecipe(
  { matrix, groups }: DifferentialExpressionPlan,
  db: Database,
  runId: number,
): Promise<MatrixRecipe> {
  const { libraries } = await loadSummary<DifferentialExpressionSummary>(db, runId);
  return libraries ? { matrix, sums: { members: new Observations(groups).members, libraries } } : { matrix };
}

export function downloads({ id }: Run): Download[] {
  const tests = {
    from: sql`"GeneTest" t LEFT JOIN "ResultRow" r ON r."runId" = t."runId" AND r.position = t.position ${WITH_GENE}`,
    where: sql`t."runId" = ${id}`,
    position: sql`t.position`,
  };
  return [
    tableDownload('tests', 'Test of each gene', async (store) => {
      const { design } = await loadSummary<DifferentialExpressionSummary>(store.db, id);
      return storedTable(store, tests, [
        GENE_COLUMNS,
        stored('t', 'log2FoldChange', 'standardError', 'statistic'),
        pValue(sql`t."log10P"`),
        stored('t', 'adjusted', 'effectSize', 'hedgesG', 'hedgesGVariance', 'mean'),
        spread(prefixed('median', design.groups.levels), sql`t.medians`),
        stored('t', 'shapiroWilk'),
        pValue(sql`t."shapiroWilkLog10P"`, 'shapiroWilk'),
        named({ dagostinoPearson: sql`t.dagostino` }),
        pValue(sql`t."dagostinoLog10P"`, 'dagostinoPearson'),
        stored('t', 'deviation'),
      ]);
    }),
  ];
}
