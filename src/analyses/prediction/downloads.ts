import { GENE_COLUMNS, named, prefixed, spread, stored, WITH_GENE } from '../../downloads/columns.js';
import { type Download, tableDownload } from '../../downloads/Download.js';
import { storedTable } from '../../downloads/storedTable.js';
import { tableOf } from '../../formats/write/Table.js';
import type { Run } from '../../generated/prisma/client.js';
import { sql } from '../../store/pagedList.js';
import type { Store } from '../../store/Store.js';
import { loadSummary } from '../common/summaries.js';
import type { PredictionSummary } from './prediction.js';

export function downloads({ id, datasetId }: Run): Download[] {
  const summaryIn = ({ db }: Store): Promise<PredictionSummary> => loadSummary(db, id);
  const predictions = {
    from: sql`"SamplePrediction" p LEFT JOIN "Sample" s ON s."datasetId" = ${datasetId} AND s.position = p.sample`,
    where: sql`p."runId" = ${id}`,
    position: sql`p.position`,
  };
  return [
    tableDownload('predictions', 'Prediction for each sample', async (store) =>
      storedTable(store, predictions, [
        named({ sample: sql`s.name` }),
        stored('p', 'actual', 'predicted', 'seen', 'distance'),
        spread(prefixed('probability', (await summaryIn(store)).classNames), sql`p.probabilities`),
      ]),
    ),
    tableDownload('performance', 'Accuracy on the samples of known class', async (store) => {
      const { performance: own } = await summaryIn(store);
      const names = ['sampleCount', 'accuracy', 'balancedAccuracy', 'weightedF1', 'majorityRate'] as const;
      const rows = own
        ? [[...names.map((name) => own[name]), own.accuracyInterval.lower, own.accuracyInterval.upper]]
        : [];
      return tableOf([...names, 'accuracyLower', 'accuracyUpper'], rows);
    }),
    tableDownload('classes', 'Metrics of each class, and the confusion matrix', async (store) => {
      const { performance, classNames } = await summaryIn(store);
      const rows = performance?.classes.map(({ name, support, precision, recall, f1 }, label) => [
        name,
        support,
        precision,
        recall,
        f1,
        performance.rocAreas[label] ?? null,
        ...performance.confusion[label],
      ]);
      const names = ['class', 'support', 'precision', 'recall', 'f1', 'rocArea', ...prefixed('predicted', classNames)];
      return tableOf(names, rows ?? []);
    }),
    tableDownload('missing-genes', 'Genes of the forest that the dataset lacks', async (store) => {
      const { forest, coverage } = await summaryIn(store);
      const missing = {
        from: sql`"ResultRow" r ${WITH_GENE}`,
        where: sql`r."runId" = ${forest.runId} AND r.position = ANY(${coverage.missing}::int[])`,
        position: sql`r.position`,
      };
      return storedTable(store, missing, [GENE_COLUMNS]);
    }),
  ];
}
