import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import { COMPONENTS, keyed, named, spread, stored } from '../../downloads/columns.js';
import { type Download, tableDownload } from '../../downloads/Download.js';
import { storedTable } from '../../downloads/storedTable.js';
import { tableOf } from '../../formats/write/Table.js';
import type { Run } from '../../generated/prisma/client.js';
import { sql } from '../../store/pagedList.js';
import type { RecipeOf } from '../common/MatrixRecipe.js';
import { loadSummary } from '../common/summaries.js';
import type { QualitySummary } from './quality.js';

export function downloads({ id, datasetId }: Run): Download[] {
  const samples = {
    from: sql`"SampleQuality" q LEFT JOIN "Sample" s ON s."datasetId" = ${datasetId} AND s.position = q.sample`,
    where: sql`q."runId" = ${id}`,
    position: sql`q.position`,
  };
  return [
    tableDownload('samples', 'Quality of each sample', (store) =>
      storedTable(store, samples, [
        named({ sample: sql`s.name` }),
        stored('q', 'librarySize', 'tmmFactor', 'missingShare'),
        keyed(['minimum', 'lowerQuartile', 'median', 'upperQuartile', 'maximum'], sql`q.distribution`),
        spread(COMPONENTS, sql`q.scores`),
        stored('q', 'neighbourDistance'),
        named({ outlier: sql`cardinality(q."outlierReasons") > 0`, outlierReasons: sql`q."outlierReasons"` }),
      ]),
    ),
    tableDownload('components', 'Variance explained by each principal component', async ({ db }) => {
      const { pca } = await loadSummary<QualitySummary>(db, id);
      const rows = (pca?.explainedVariance ?? []).map((share, index) => [index + 1, share]);
      return tableOf(['component', 'explainedVariance'], rows);
    }),
  ];
}

export const matrixRecipe: RecipeOf<MatrixPlan> = (matrix) => ({ matrix });
