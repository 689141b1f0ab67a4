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
  variants: ['variantCount', ({ variantCount }) => variantCount || null],
  name: [
    'name warning terms(first: 1, filter: { retained: true }) { nodes { term { name } } }',
    // A run of release 0.1.0 has terms but no names.
    ({ name, warning, terms }) =>
      [name ?? terms.nodes[0]?.term.name, warning && '[batch]'].filter(Boolean).join(' ') || null,
  ],
});

const view: ResultView<Api.Biclustering> = {
  fields: `${accountingView.fields} emptyReason findings biclusters(first: 15) { totalCount nodes { ${BICLUSTERS.fields} } }`,
  describe: ({ accounting, emptyReason, findings, biclusters }) => [
    ...accountingView.describe(accounting),
    emptyReason ?? `Found ${counted(biclusters.totalCount, 'bicluster')}. The first:`,
    BICLUSTERS.print(biclusters.nodes),
    findings.length > 0 ? `\n${findings.join('\n')}` : null,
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
