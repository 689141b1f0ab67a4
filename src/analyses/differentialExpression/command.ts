import { counted } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { pOf, printedList, qOf } from '../../terminal/printedList.js';
import { accountingView, ANNOTATIONS_OPTION, GENE } from '../common/commandParts.js';
import { DESIGN, designView, groupsOptions } from '../groups/commandParts.js';

const TESTS = printedList<Api.GeneTest>({
  gene: GENE,
  statistic: 'statistic',
  'log2 change': 'log2FoldChange',
  p: pOf('pValue'),
  q: qOf('pValue'),
});

const view: ResultView<Api.DifferentialExpression> = {
  fields: `${accountingView.fields} ${DESIGN} emptyReason significantCount tests(first: 15) { nodes { ${TESTS.fields} } }`,
  describe: ({ accounting, design, emptyReason, significantCount, tests }) => [
    ...accountingView.describe(accounting),
    ...designView.describe(design),
    emptyReason ?? `${counted(significantCount, 'gene has', 'genes have')} q below 0.05. The strongest:`,
    TESTS.print(tests.nodes),
  ],
};

export const command: AnalysisCommand = {
  description: 'test every gene for a difference between groups',
  options: [
    ...groupsOptions('groups'),
    ANNOTATIONS_OPTION,
    ['keepUnmapped', '--keep-unmapped', 'with annotations, test the rows that name no gene too'],
  ],
  view,
};
