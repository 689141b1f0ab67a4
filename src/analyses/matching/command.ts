import { counted } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { printedList, qOf } from '../../terminal/printedList.js';
import { ANNOTATIONS_OPTION, GENE_SET, nameGeneSet } from '../common/commandParts.js';

const MATCHES = printedList<Api.SetMatch>({
  genes: ['firstCount secondCount', ({ firstCount, secondCount }) => `${firstCount}, ${secondCount}`],
  shared: 'sharedCount',
  Jaccard: 'jaccard',
  mutual: 'mutual',
  q: qOf('pValue'),
  first: [`first { ${GENE_SET} }`, ({ first }) => nameGeneSet(first)],
  second: [`second { ${GENE_SET} }`, ({ second }) => nameGeneSet(second)],
});

const view: ResultView<Api.Matching> = {
  fields: `firstSetCount secondSetCount sharedGeneCount significantCount emptyReason
           matches(first: 15) { nodes { ${MATCHES.fields} } }`,
  describe: ({ firstSetCount, secondSetCount, sharedGeneCount, significantCount, emptyReason, matches }) => [
    `Matched ${counted(firstSetCount, 'set')} against ${secondSetCount}, over ${counted(sharedGeneCount, 'gene')} that both runs analysed.`,
    emptyReason ?? `${counted(significantCount, 'match has', 'matches have')} q below 0.05.`,
    MATCHES.print(matches.nodes, 'The strongest:'),
  ],
};

export const command: AnalysisCommand = {
  description: 'match the biclusters or subclasses of two runs',
  options: [
    ['first', '--first <id>', 'a run, or one of its sets'],
    ['second', '--second <id>', 'another run'],
    ANNOTATIONS_OPTION,
  ],
  view,
};
