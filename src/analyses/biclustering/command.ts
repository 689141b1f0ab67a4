import { counted, inWords } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { asEnum, asJson, asNumber } from '../../terminal/argumentTypes.js';
import { section } from '../../terminal/output.js';
import { accountingView, ANNOTATIONS_OPTION, matrixOptions, SEED } from '../common/commandParts.js';

const view: ResultView<Api.Biclustering> = {
  fields: `${accountingView.fields} emptyReason
           biclusters(first: 15) {
             totalCount
             nodes { id pattern pValue { log10P } geneCount volume msa msr geneVariance terms(first: 1, filter: { retained: true }) { nodes { term { name } } } } }`,
  describe: ({ accounting, emptyReason, biclusters }) => [
    ...accountingView.describe(accounting),
    emptyReason ?? `Found ${counted(biclusters.totalCount, 'bicluster')}. The first:`,
    section(
      biclusters.nodes.map(({ id, pattern, pValue, geneCount, volume, msa, msr, geneVariance, terms }) => ({
        id,
        rows: geneCount,
        samples: volume / geneCount,
        MSA: msa,
        MSR: msr,
        variance: geneVariance,
        ...(pattern && { pattern: inWords(pattern), 'log10 p': pValue?.log10P }),
        'enriched term': terms.nodes[0]?.term.name,
      })),
    ),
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
