import {
  GENE_COLUMNS,
  GENE_NAME,
  named,
  prefixed,
  pValue,
  SCORED_TERM_NAME,
  spread,
  stored,
} from '../../downloads/columns.js';
import type * as Api from '../../generated/graphql.js';
import type { GeneTest, ResultRow } from '../../generated/prisma/client.js';
import { columnsOf } from '../../store/columnsOf.js';
import { contains, sql } from '../../store/pagedList.js';
import { amongGenes, atLeast, below, WITH_ROW } from '../common/filters.js';
import type { ResultTable } from '../common/ResultTable.js';
import { medianLevels } from '../groups/Groups.js';
import type { DifferentialExpressionSummary } from './DifferentialExpressionSummary.js';

const t = columnsOf('GeneTest');
const size = sql`abs(${t.log2FoldChange})`;

export const GENE_TESTS: ResultTable<'GeneTest', Api.DifferentialExpressionTestsArgs, GeneTest & ResultRow> = {
  model: 'GeneTest',
  select: sql`t.*, r.labels, r."geneId", r."values", r.sets`,
  joins: WITH_ROW,
  filters: {
    search: (text) =>
      sql`${contains(sql`array_to_string(r.labels || g.symbol || ${SCORED_TERM_NAME}, ' ')`, text)} OR g.accession = ${text}`,
    genes: amongGenes(sql`r.labels`),
    maxAdjusted: below(t.adjusted),
    minAbsoluteLog2FoldChange: atLeast(size),
    up: (up) => sql`sign(${t.log2FoldChange}) = ${up ? 1 : -1}`,
  },
  orders: {
    P: null,
    STATISTIC: t.statistic,
    LOG2_FOLD_CHANGE: t.log2FoldChange,
    ABSOLUTE_LOG2_FOLD_CHANGE: size,
    MEAN: t.mean,
    SYMBOL: { text: GENE_NAME },
  },
  file: {
    name: 'tests',
    title: 'Test of each gene',
    columns: ({ design }: DifferentialExpressionSummary) => [
      GENE_COLUMNS,
      stored(t.log2FoldChange, t.standardError, t.statistic),
      pValue(t.log10P),
      stored(t.adjusted, t.effectSize, t.hedgesG, t.hedgesGVariance, t.mean),
      spread(prefixed('median', medianLevels(design.groups)), t.medians),
      stored(t.shapiroWilk),
      pValue(t.shapiroWilkLog10P, 'shapiroWilk'),
      named({ dagostinoPearson: t.dagostino }),
      pValue(t.dagostinoLog10P, 'dagostinoPearson'),
      stored(t.deviation),
    ],
  },
};
