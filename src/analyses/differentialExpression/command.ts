import { counted } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { formatP, formatQ, section } from '../../terminal/output.js';
import { accountingView, ANNOTATIONS_OPTION } from '../common/commandParts.js';
import { DESIGN, designView, groupsOptions } from '../groups/commandParts.js';

const view: ResultView<Api.DifferentialExpression> = {
  fields: `${accountingView.fields} ${DESIGN} emptyReason significantCount
           tests(first: 15) { nodes { row { labels gene { symbol } } statistic log2FoldChange pValue { p log10P adjusted } } }`,
  describe: ({ accounting, design, emptyReason, significantCount, tests }) => [
    ...accountingView.describe(accounting),
    ...designView.describe(design),
    emptyReason ?? `${counted(significantCount, 'gene has', 'genes have')} q below 0.05. The strongest:`,
    section(
      tests.nodes.map(({ row, statistic, log2FoldChange, pValue }) => ({
        gene: row.gene?.symbol ?? row.labels[0],
        statistic,
        ...(log2FoldChange != null && { 'log2 change': log2FoldChange }),
        p: formatP(pValue),
        q: formatQ(pValue),
      })),
    ),
  ],
};

export const command: AnalysisCommand = {
  description: 'test every gene for a difference between groups',
  options: [...groupsOptions('groups'), ANNOTATIONS_OPTION],
  view,
};
