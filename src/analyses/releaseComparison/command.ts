import { counted, inWords } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { formatP } from '../../terminal/output.js';
import { printedList } from '../../terminal/printedList.js';
import { nameTerm } from '../common/commandParts.js';
import { enrichmentOptions, SOURCE_OPTIONS } from '../enrichment/command.js';

const CHANGES = printedList<Api.TermChange>({
  outcome: ['outcome', ({ outcome }) => inWords(outcome)],
  'p before': ['before { fisher { p log10P } }', ({ before }) => formatP(before?.fisher)],
  'p after': ['after { fisher { p log10P } }', ({ after }) => formatP(after?.fisher)],
  genes: ['gainedCount lostCount', ({ gainedCount, lostCount }) => `+${gainedCount} -${lostCount}`],
  why: ['reasons', ({ reasons }) => reasons.map(inWords).join(', ')],
  term: [
    'term { accession name } successor { accession }',
    ({ term, successor }) => nameTerm(term) + (successor ? ` (now ${successor.accession})` : ''),
  ],
});

const view: ResultView<Api.ReleaseComparison> = {
  fields: `keptCount gainedCount lostCount sharedGeneCount before { testedCount } after { testedCount }
           terms(first: 20) { nodes { ${CHANGES.fields} } }`,
  describe: ({ keptCount, gainedCount, lostCount, sharedGeneCount, before, after, terms }) => [
    `Considered ${counted(before.testedCount, 'gene')} before and ${after.testedCount.toLocaleString('en-US')} after, ` +
      `${sharedGeneCount.toLocaleString('en-US')} of them both times.`,
    `Retained terms: ${keptCount} kept, ${gainedCount} gained, ${lostCount} lost.`,
    CHANGES.print(
      terms.nodes.filter(({ reasons }) => reasons.length > 0),
      'The largest changes:',
    ),
  ],
};

export const command: AnalysisCommand = {
  description: 'make an enrichment under two annotation sets, and see why terms moved',
  options: [
    ['before', '--before <name>', 'the older annotation set'],
    ['after', '--after <name>', 'the newer one'],
    ...SOURCE_OPTIONS,
    ...enrichmentOptions('settings'),
  ],
  view,
};
