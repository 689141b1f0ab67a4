import { GENE_COLUMNS, prefixed } from '../../downloads/columns.js';
import { type Download, tableDownload } from '../../downloads/Download.js';
import { rowsOfRun } from '../../downloads/geneSetSources.js';
import { storedTable } from '../../downloads/storedTable.js';
import type { Run } from '../../generated/prisma/client.js';
import { sql } from '../../store/pagedList.js';
import { fileOf, summaryFile } from '../common/ResultTable.js';
import { loadSummary } from '../common/summaries.js';
import type { PredictionSummary } from './prediction.js';
import { SAMPLE_PREDICTIONS } from './tables.js';

const SCORES = ['sampleCount', 'accuracy', 'balancedAccuracy', 'weightedF1', 'majorityRate'] as const;
const METRICS = ['support', 'precision', 'recall', 'f1'] as const;

export function downloads(run: Run): Download[] {
  return [
    fileOf(SAMPLE_PREDICTIONS, run),
    summaryFile<PredictionSummary>(
      run,
      {
        name: 'performance',
        title: 'Accuracy on the samples of known class',
        columns: [...SCORES, 'accuracyLower', 'accuracyUpper'],
      },
      ({ performance: scores }) =>
        scores
          ? [[...SCORES.map((name) => scores[name]), scores.accuracyInterval.lower, scores.accuracyInterval.upper]]
          : [],
    ),
    summaryFile<PredictionSummary>(
      run,
      {
        name: 'classes',
        title: 'Metrics of each class, and the confusion matrix',
        columns: ({ classNames }) => ['class', ...METRICS, 'rocArea', ...prefixed('predicted', classNames)],
      },
      ({ performance }) =>
        performance?.classes.map((metrics, label) => [
          metrics.name,
          ...METRICS.map((name) => metrics[name]),
          performance.rocAreas[label] ?? null,
          ...performance.confusion[label],
        ]) ?? [],
    ),
    tableDownload('missing-genes', 'Genes of the forest that the dataset lacks', async (store) => {
      const { forest, coverage } = await loadSummary<PredictionSummary>(store.db, run.id);
      const rows = rowsOfRun(forest.runId);
      const where = sql`${rows.where} AND r.position = ANY(${coverage.missing}::int[])`;
      return storedTable(store, { ...rows, where }, [GENE_COLUMNS]);
    }),
  ];
}
