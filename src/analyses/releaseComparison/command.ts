import { counted, inWords } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { formatP, titled } from '../../terminal/output.js';
import { nameTerm } from '../common/commandParts.js';
import { enrichmentOptions, SOURCE_OPTIONS } from '../enrichment/command.js';

const view: ResultView<Api.ReleaseComparison> = {
  fields: `keptCount gainedCount lostCount sharedGeneCount before { testedCount } after { testedCount }
           terms(first: 20) { nodes { term { accession name } successor { accession } outcome reasons gainedCount lostCount
                                      before { fisher { p log10P } } after { fisher { p log10P } } } }`,
  describe: ({ keptCount, gainedCount, lostCount, sharedGeneCount, before, after, terms }) => [
    `Considered ${counted(before.testedCount, 'gene')} before and ${after.testedCount.toLocaleString('en-US')} after, ` +
      `${sharedGeneCount.toLocaleString('en-US')} of them both times.`,
    `Retained terms: ${keptCount} kept, ${gainedCount} gained, ${lostCount} lost.`,
    titled(
      'The largest changes:',
      terms.nodes
        .filter(({ reasons }) => reasons.length > 0)
        .map((change) => ({
          outcome: inWords(change.outcome),
          'p before': formatP(change.before?.fisher),
          'p after': formatP(change.after?.fisher),
          genes: `+${change.gainedCount} -${change.lostCount}`,
          why: change.reasons.map(inWords).join(', '),
          term: nameTerm(change.term) + (change.successor ? ` (now ${change.successor.accession})` : ''),
        })),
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
