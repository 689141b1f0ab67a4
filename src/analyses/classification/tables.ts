import {
  type Columns,
  GENE_COLUMNS,
  named,
  prefixed,
  sampleColumn,
  spread,
  stored,
  TERM_COLUMNS,
} from '../../downloads/columns.js';
import type * as Api from '../../generated/graphql.js';
import { columnsOf } from '../../store/columnsOf.js';
import { sql } from '../../store/pagedList.js';
import { atMost, equals, WITH_ROW, WITH_TERM } from '../common/filters.js';
import type { ResultTable } from '../common/ResultTable.js';
import type { ForestsSummary } from './saveForests.js';

// A row of these tables belongs to one of its run's forests.
const [t, gene, term] = [columnsOf('Prediction'), columnsOf('GeneImportance'), columnsOf('TermImportance')];
const ORDERS = { SHAP: gene.shap, IMPURITY: gene.impurity };

function importanceColumns({ design }: ForestsSummary): Columns[] {
  return [...stored(gene.impurity, gene.shap), spread(prefixed('shap', design.groups.levels), gene.shapByClass)];
}

export const PREDICTIONS: ResultTable<'Prediction', Api.ClassificationPredictionsArgs> = {
  model: 'Prediction',
  parent: t.classification,
  filters: { correct: equals(sql`${t.actual} = ${t.predicted}`) },
  file: {
    name: 'predictions',
    title: 'Prediction for each test sample',
    position: t.classification,
    thenBy: t.position,
    columns: ({ design }: ForestsSummary, run) => [
      sampleColumn(run, t.sample),
      stored(t.split, t.actual, t.predicted),
      spread(prefixed('probability', design.groups.levels), t.probabilities),
    ],
  },
};

export const GENE_IMPORTANCE: ResultTable<'GeneImportance', Api.ClassificationGeneImportanceArgs> = {
  model: 'GeneImportance',
  parent: gene.classification,
  joins: WITH_ROW,
  filters: {},
  orders: ORDERS,
  file: {
    name: 'gene-importance',
    title: 'Importance of each gene',
    position: gene.classification,
    thenBy: sql`${gene.shap} DESC, ${gene.position} DESC`,
    columns: (summary) => [GENE_COLUMNS, importanceColumns(summary), stored(gene.bestRank, gene.worstRank)],
  },
};

export const TERM_IMPORTANCE: ResultTable<'TermImportance', Api.ClassificationTermImportanceArgs> = {
  model: 'TermImportance',
  parent: term.classification,
  position: term.termId,
  joins: WITH_TERM,
  filters: { maxAnnotated: atMost(term.annotatedCount) },
  orders: ORDERS,
  file: {
    name: 'term-importance',
    title: 'Importance of each GO term',
    position: term.classification,
    thenBy: sql`${term.shap} DESC, ${term.termId} DESC`,
    columns: (summary) => [
      TERM_COLUMNS,
      named({ annotatedCount: term.annotatedCount, geneCount: sql`cardinality(${term.genes})` }),
      importanceColumns(summary),
    ],
  },
};
