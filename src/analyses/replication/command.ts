import { counted } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { asNumber } from '../../terminal/argumentTypes.js';
import { formatP, formatQ, titled } from '../../terminal/output.js';
import { ANNOTATIONS_OPTION, GENE_SET, matrixOptions, nameGeneSet } from '../common/commandParts.js';

const view: ResultView<Api.Replication> = {
  fields: `setCount testedCount replicatedCount sharedSampleCount emptyReason
           sets(first: 15) { nodes { geneSet { ${GENE_SET} } geneCount foundCount coherence randomMean randomUpper pValue { p log10P adjusted } } }`,
  describe: ({ setCount, testedCount, replicatedCount, emptyReason, sets }) => [
    `Of ${counted(setCount, 'set')}, ${testedCount} could be tested and ${replicatedCount} replicated.`,
    emptyReason,
    titled(
      'The most coherent:',
      sets.nodes.map(({ geneSet, geneCount, foundCount, coherence, randomMean, randomUpper, pValue }) => ({
        genes: `${foundCount}/${geneCount}`,
        coherence,
        'random mean': randomMean,
        'random 95%': randomUpper,
        p: formatP(pValue),
        q: formatQ(pValue),
        set: nameGeneSet(geneSet),
      })),
    ),
  ],
};

export const command: AnalysisCommand = {
  description: 'take biclusters or subclasses to another dataset',
  options: [
    ['from', '--from <id>', 'a bicluster, a subclass, or a run for all of its own'],
    ...matrixOptions('matrix'),
    ANNOTATIONS_OPTION,
    ['randomSets', '--random-sets <count>', 'to compare each set with', asNumber],
    ['seed', '--seed <number>', 'for the random sets', asNumber],
  ],
  view,
};
