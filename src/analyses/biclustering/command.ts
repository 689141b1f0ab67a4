import { counted, inWords } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { asEnum, asJson, asNumber } from '../../terminal/argumentTypes.js';
import { printedList } from '../../terminal/printedList.js';
import { accountingView, ANNOTATIONS_OPTION, matrixOptions, SEED } from '../common/commandParts.js';

const BICLUSTERS = printedList<Api.Bicluster>({
  id: 'id',
  rows: 'geneCount',
  samples: ['volume', ({ volume, geneCount }) => volume / geneCount],
  MSA: 'msa',
  MSR: 'msr',
  variance: 'geneVariance',
  pattern: ['pattern', ({ pattern }) => pattern && inWords(pattern)],
  'log10 p': ['pValue { log10P }', ({ pValue }) => pValue?.log10P],
  'enriched term': [
    'terms(first: 1, filter: { retained: true }) { nodes { term { name } } }',
    ({ terms }) => terms.nodes[0]?.term.name,
  ],
});

const view: ResultView<Api.Biclustering> = {
  fields: `${accountingView.fields} emptyReason biclusters(first: 15) { totalCount nodes { ${BICLUSTERS.fields} } }`,
  describe: ({ accounting, emptyReason, biclusters }) => [
    ...accountingView.describe(accounting),
    emptyReason ?? `Found ${counted(biclusters.totalCount, 'bicluster')}. The first:`,
    BICLUSTERS.print(biclusters.nodes),
  ],
};

export const command: AnalysisCommand = {
  description: 'find genes that move together in some samples',
  options: [
    ...matrixOptions('matrix'),
    ANNOTATIONS_OPTION,
    ['algorithm', '--algorithm <pattern-search|smob>', 'the search', asEnum],
    ['inverted', '--inverted <true|false>', 'whether a row may follow the pattern upside down', asJson],
    ['count', '--count <count>', 'how many biclusters to look for', asNumber],
    SEED,
  ],
  view,
};
