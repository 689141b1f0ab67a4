import {
  type Columns,
  GENE_COLUMNS,
  keyed,
  named,
  prefixed,
  spread,
  stored,
  TERM_COLUMNS,
  WITH_GENE,
} from '../../downloads/columns.js';
import { type Download, tableDownload } from '../../downloads/Download.js';
import { storedTable } from '../../downloads/storedTable.js';
import { Prisma, type Run } from '../../generated/prisma/client.js';
import { sql, type Sql } from '../../store/pagedList.js';
import type { MatrixRecipe } from '../common/MatrixRecipe.js';
import { loadSummary } from '../common/summaries.js';
import type { ForestsPlan } from './ForestsPlan.js';
import type { ForestsSummary } from './saveForests.js';
import { reportedColumns } from './splits.js';

const SETTINGS = ['trees', 'maxDepth', 'minSamplesSplit', 'minSamplesLeaf', 'maxFeatures', 'bootstrap', 'criterion'];

/** A table over the run's forests. Its rows come from `join`, which knows each forest as the `Classification` c. */
export interface ForestTable {
  name: string;
  title: string;
  join: Sql;
  thenBy?: Sql;
  columns(classes: string[]): (Columns | Columns[])[];
}

const ofForest = (table: string): Sql =>
  Prisma.raw(`JOIN "${table}" own ON own."runId" = c."runId" AND own.classification = c.position`);

const importance = (classes: string[]): Columns[] => [
  ...stored('own', 'impurity', 'shap'),
  spread(prefixed('shap', classes), sql`own."shapByClass"`),
];

export function forestTables(datasetId: number | null): ForestTable[] {
  return [
    {
      name: 'performance',
      title: 'Accuracy and settings of each forest',
      join: Prisma.empty,
      columns: () => [
        stored('c', 'geneCount', 'accuracy', 'accuracyLower', 'accuracyUpper', 'balancedAccuracy', 'weightedF1'),
        stored('c', 'majorityRate', 'emptyFolds'),
        keyed(SETTINGS, sql`c.forest`),
      ],
    },
    {
      name: 'classes',
      title: 'Metrics of each class, and the confusion matrix',
      join: sql`CROSS JOIN jsonb_array_elements(c.classes) WITH ORDINALITY own(metrics, number)`,
      thenBy: sql`own.number`,
      columns: (classes) => [
        named({ class: sql`own.metrics ->> 'name'` }),
        keyed(['support', 'precision', 'recall', 'f1'], sql`own.metrics`),
        spread(prefixed('predicted', classes), sql`c.confusion -> (own.number::int - 1)`),
      ],
    },
    {
      name: 'predictions',
      title: 'Prediction for each test sample',
      join: sql`${ofForest('Prediction')} LEFT JOIN "Sample" s ON s."datasetId" = ${datasetId} AND s.position = own.sample`,
      thenBy: sql`own.position`,
      columns: (classes) => [
        named({ sample: sql`s.name` }),
        stored('own', 'split', 'actual', 'predicted'),
        spread(prefixed('probability', classes), sql`own.probabilities`),
      ],
    },
    {
      name: 'gene-importance',
      title: 'Importance of each gene',
      join: sql`${ofForest('GeneImportance')}
        LEFT JOIN "ResultRow" r ON r."runId" = own."runId" AND r.position = own.position ${WITH_GENE}`,
      thenBy: sql`own.shap DESC, own.position DESC`,
      columns: (classes) => [GENE_COLUMNS, importance(classes), stored('own', 'bestRank', 'worstRank')],
    },
    {
      name: 'term-importance',
      title: 'Importance of each GO term',
      join: sql`${ofForest('TermImportance')} LEFT JOIN "Term" term ON term.id = own."termId"`,
      thenBy: sql`own.shap DESC, own."termId" DESC`,
      columns: (classes) => [
        TERM_COLUMNS,
        stored('own', 'annotatedCount'),
        named({ geneCount: sql`cardinality(own.genes)` }),
        importance(classes),
      ],
    },
  ];
}

export function forestDownload(runId: number, table: ForestTable, leading: Columns[]): Download {
  const source = {
    from: sql`"Classification" c ${table.join}
      LEFT JOIN "GeneSubset" subset ON subset."runId" = c."runId" AND subset.position = c.position`,
    where: sql`c."runId" = ${runId}`,
    position: sql`c.position`,
    thenBy: table.thenBy,
  };
  return tableDownload(table.name, table.title, async (store) => {
    const { design } = await loadSummary<ForestsSummary>(store.db, runId);
    return storedTable(store, source, [leading, ...table.columns(design.groups.levels)]);
  });
}

export function tuning(runId: number): Download {
  const trials = { from: sql`"TuningTrial" t`, where: sql`t."runId" = ${runId}`, position: sql`t.position` };
  return tableDownload('tuning', 'Trials of the tuning', (store) =>
    storedTable(store, trials, [stored('t', 'split', 'number', 'accuracy', 'best'), keyed(SETTINGS, sql`t.forest`)]),
  );
}

export function downloads({ id, datasetId, annotationSetId }: Run): Download[] {
  const tables = forestTables(datasetId).filter(({ name }) => annotationSetId !== null || name !== 'term-importance');
  return [...tables.map((table) => forestDownload(id, table, [])), tuning(id)];
}

export const matrixRecipe = ({ matrix, training }: ForestsPlan): MatrixRecipe => ({
  matrix,
  training: reportedColumns(matrix.samples.length, training.evaluation),
});
