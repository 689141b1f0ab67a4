import { keyed, named, prefixed, spread, stored } from '../../downloads/columns.js';
import type { Download } from '../../downloads/Download.js';
import type { Run } from '../../generated/prisma/client.js';
import { columnsOf } from '../../store/columnsOf.js';
import { sql } from '../../store/pagedList.js';
import type { MatrixRecipe } from '../common/MatrixRecipe.js';
import { fileOf, type FileTable } from '../common/ResultTable.js';
import type { ForestsPlan } from './ForestsPlan.js';
import type { ForestsSummary } from './saveForests.js';
import { reportedColumns } from './splits.js';
import { GENE_IMPORTANCE, PREDICTIONS, TERM_IMPORTANCE } from './tables.js';

const SETTINGS = ['trees', 'maxDepth', 'minSamplesSplit', 'minSamplesLeaf', 'maxFeatures', 'bootstrap', 'criterion'];

const t = columnsOf('Classification');

const PERFORMANCE: FileTable = {
  model: 'Classification',
  file: {
    name: 'performance',
    title: 'Accuracy and settings of each forest',
    columns: () => [
      stored(t.geneCount, t.accuracy, t.accuracyLower, t.accuracyUpper, t.balancedAccuracy, t.weightedF1),
      stored(t.majorityRate, t.emptyFolds),
      keyed(SETTINGS, t.forest),
    ],
  },
};

const CLASS_METRICS: FileTable = {
  model: 'Classification',
  joins: sql`CROSS JOIN jsonb_array_elements(${t.classes}) WITH ORDINALITY class(metrics, number)`,
  file: {
    name: 'classes',
    title: 'Metrics of each class, and the confusion matrix',
    thenBy: sql`class.number`,
    columns: ({ design }: ForestsSummary) => [
      named({ class: sql`class.metrics ->> 'name'` }),
      keyed(['support', 'precision', 'recall', 'f1'], sql`class.metrics`),
      spread(prefixed('predicted', design.groups.levels), sql`${t.confusion} -> (class.number::int - 1)`),
    ],
  },
};

/** The tables with rows for each forest of a run. */
export const FOREST_TABLES: FileTable[] = [PERFORMANCE, CLASS_METRICS, PREDICTIONS, GENE_IMPORTANCE, TERM_IMPORTANCE];

const trial = columnsOf('TuningTrial');

export const TUNING: FileTable = {
  model: 'TuningTrial',
  file: {
    name: 'tuning',
    title: 'Trials of the tuning',
    columns: () => [stored(trial.split, trial.number, trial.accuracy, trial.best), keyed(SETTINGS, trial.forest)],
  },
};

export function downloads(run: Run): Download[] {
  const tables = FOREST_TABLES.filter((table) => run.annotationSetId !== null || table !== TERM_IMPORTANCE);
  return [...tables, TUNING].map((table) => fileOf(table, run));
}

export const matrixRecipe = ({ matrix, training }: ForestsPlan): MatrixRecipe => ({
  matrix,
  training: reportedColumns(matrix.samples.length, training.evaluation),
});
