import { counted } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { asNumber } from '../../terminal/argumentTypes.js';
import { pOf, printedList, qOf } from '../../terminal/printedList.js';
import { ANNOTATIONS_OPTION, GENE_SET, matrixOptions, nameGeneSet } from '../common/commandParts.js';

const SETS = printedList<Api.SetReplication>({
  genes: ['foundCount geneCount', ({ foundCount, geneCount }) => `${foundCount}/${geneCount}`],
  coherence: 'coherence',
  'random mean': 'randomMean',
  'random 95%': 'randomUpper',
  p: pOf('pValue'),
  q: qOf('pValue'),
  set: [`geneSet { ${GENE_SET} }`, ({ geneSet }) => nameGeneSet(geneSet)],
});

const view: ResultView<Api.Replication> = {
  fields: `setCount testedCount replicatedCount sharedSampleCount emptyReason
           sets(first: 15) { nodes { ${SETS.fields} } }`,
  describe: ({ setCount, testedCount, replicatedCount, emptyReason, sets }) => [
    `Of ${counted(setCount, 'set')}, ${testedCount} could be tested and ${replicatedCount} replicated.`,
    emptyReason,
    SETS.print(sets.nodes, 'The most coherent:'),
  ],
};

export const command: AnalysisCommand = {
  description: 'take biclusters, subclasses or a panel to another dataset',
  options: [
    ['from', '--from <id>', 'a bicluster, a subclass, a panel, or a run for all of its own'],
    ...matrixOptions('matrix'),
    ANNOTATIONS_OPTION,
    ['randomSets', '--random-sets <count>', 'to compare each set with', asNumber],
    ['seed', '--seed <number>', 'for the random sets', asNumber],
  ],
  view,
};
