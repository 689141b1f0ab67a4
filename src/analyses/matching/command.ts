import { counted } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { formatQ, titled } from '../../terminal/output.js';
import { ANNOTATIONS_OPTION, GENE_SET, nameGeneSet } from '../common/commandParts.js';

const view: ResultView<Api.Matching> = {
  fields: `firstSetCount secondSetCount sharedGeneCount significantCount emptyReason
           matches(first: 15) { nodes { first { ${GENE_SET} } second { ${GENE_SET} } firstCount secondCount sharedCount jaccard mutual pValue { adjusted } } }`,
  describe: ({ firstSetCount, secondSetCount, sharedGeneCount, significantCount, emptyReason, matches }) => [
    `Matched ${counted(firstSetCount, 'set')} against ${secondSetCount}, over ${counted(sharedGeneCount, 'gene')} that both runs analysed.`,
    emptyReason ?? `${counted(significantCount, 'match has', 'matches have')} q below 0.05.`,
    titled(
      'The strongest:',
      matches.nodes.map(({ first, second, firstCount, secondCount, sharedCount, jaccard, mutual, pValue }) => ({
        genes: `${firstCount}, ${secondCount}`,
        shared: sharedCount,
        Jaccard: jaccard,
        mutual,
        q: formatQ(pValue),
        first: nameGeneSet(first),
        second: nameGeneSet(second),
      })),
    ),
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
