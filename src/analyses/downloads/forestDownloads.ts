import { tableOf } from '../../formats/write/Table.js';
import { type GeneSubset, Prisma, type Run } from '../../generated/prisma/client.js';
import { sql, type Sql } from '../../store/pagedList.js';
import type { ForestsSummary } from '../classification/saveForests.js';
import { loadSummary } from '../common/summaries.js';
import type { GeneSelectionSummary } from '../geneSelection/GeneSelectionSummary.js';
import {
  type Columns,
  GENE_COLUMNS,
  geneNames,
  idColumn,
  keyed,
  named,
  prefixed,
  spread,
  stored,
  TERM_COLUMNS,
  WITH_GENE,
} from './columns.js';
import { type Download, geneSetsDownload, tableDownload } from './Download.js';
import { membersOf, onlyAt, setsOf } from './geneSetSources.js';
import type { RowSource } from './readInParts.js';
import { storedSets, storedTable } from './storedTable.js';

const SETTINGS = ['trees', 'maxDepth', 'minSamplesSplit', 'minSamplesLeaf', 'maxFeatures', 'bootstrap', 'criterion'];
const AS_SUBSET = sql`JOIN "GeneSubset" subset ON subset."runId" = s."runId" AND subset.position = s.position`;
const SUBSET = named({ subset: sql`subset.kind` });

/** A table over the run's forests. Its rows come from `join`, which knows each forest as the `Classification` c. */
interface ForestTable {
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

function forestTables(datasetId: number | null): ForestTable[] {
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

const RANDOM_SETS: ForestTable = {
  name: 'random-sets',
  title: 'Accuracy on each random gene set',
  join: sql`CROSS JOIN unnest(c."randomAccuracies") WITH ORDINALITY own(accuracy, number)`,
  thenBy: sql`own.number`,
  columns: () => [named({ number: sql`own.number::int` }), stored('own', 'accuracy')],
};

function forestDownload(runId: number, table: ForestTable, leading: Columns[]): Download {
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

function tuning(runId: number): Download {
  const trials = { from: sql`"TuningTrial" t`, where: sql`t."runId" = ${runId}`, position: sql`t.position` };
  return tableDownload('tuning', 'Trials of the tuning', (store) =>
    storedTable(store, trials, [stored('t', 'split', 'number', 'accuracy', 'best'), keyed(SETTINGS, sql`t.forest`)]),
  );
}

function subsetSets(title: string, runId: number, source: RowSource): Download {
  const parts = { name: sql`subset.kind`, description: sql`NULL`, genes: geneNames(runId, sql`s.rows`) };
  return geneSetsDownload(title, (store) => storedSets(store, source, parts));
}

export function classificationDownloads({ id, datasetId, annotationSetId }: Run): Download[] {
  const tables = forestTables(datasetId).filter(({ name }) => annotationSetId !== null || name !== 'term-importance');
  return [...tables.map((table) => forestDownload(id, table, [])), tuning(id)];
}

export function geneSelectionDownloads({ id, datasetId }: Run): Download[] {
  const leading = [...idColumn('subset', 'subset'), ...SUBSET];
  return [
    ...[...forestTables(datasetId), RANDOM_SETS].map((table) =>
      forestDownload(id, table, table.name === 'performance' ? leading : SUBSET),
    ),
    tableDownload('genes', 'Genes of each subset', (store) =>
      storedTable(store, membersOf(id, AS_SUBSET), [SUBSET, GENE_COLUMNS]),
    ),
    tableDownload('venn', 'Overlap of the three aspects', async ({ db }) =>
      tableOf(['region', 'geneCount'], Object.entries((await loadSummary<GeneSelectionSummary>(db, id)).venn)),
    ),
    tuning(id),
    subsetSets('Genes of each subset, as sets', id, setsOf(id, AS_SUBSET)),
  ];
}

export function subsetDownloads({ runId, position }: GeneSubset): Download[] {
  const members = onlyAt(membersOf(runId, AS_SUBSET), position);
  return [
    tableDownload('genes', 'Genes', (store) => storedTable(store, members, [GENE_COLUMNS])),
    subsetSets('Genes as a set', runId, onlyAt(setsOf(runId, AS_SUBSET), position)),
  ];
}
