import { sum } from '../../base/collections.js';
import { counted, inWords } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { asEnum, asJson, asList, asNumber } from '../../terminal/argumentTypes.js';
import { asGeneList, asScores, asSelectedGenes } from '../../terminal/geneListArgument.js';
import { type InputOption, under } from '../../terminal/inputOptions.js';
import { formatP, formatQ } from '../../terminal/output.js';
import { type PrintedColumn, printedList, qOf } from '../../terminal/printedList.js';
import { accountingView, ANNOTATIONS_OPTION, EVIDENCE_OPTIONS, SET, TERM } from '../common/commandParts.js';
import { DESIGN, designView, groupsOptions } from '../groups/commandParts.js';

/** Where an enrichment's genes come from. */
export const SOURCE_OPTIONS = under('source', [
  ...groupsOptions('groups'),
  ['list.genes', '--list <list>', 'genes to test, in place of groups', asSelectedGenes],
  ['scores', '--scores <file>', 'the results of DESeq2, edgeR or limma, in place of groups', asScores],
  ['results', '--results <name>', 'imported results, in place of groups'],
  ['list.universe', '--universe <list>', 'the genes that could have been listed', asGeneList],
  ['list.universeFrom.dataset', '--universe-from <dataset>', 'a dataset whose genes are the universe'],
]);

export function enrichmentOptions(prefix: string): InputOption[] {
  return under(prefix, [
    ['algorithm', '--algorithm <classic|elim|weight01>', 'how terms are tested', asEnum],
    ['regulation', '--regulation <up|down>', 'select only genes that rise, or fall', asEnum],
    ['collections', '--collections <list>', 'collections of gene sets to test too', asList],
    ...EVIDENCE_OPTIONS,
    ['geneThreshold', '--gene-threshold <q>', 'selects genes', asNumber],
    ['termThreshold', '--term-threshold <q>', 'retains terms', asNumber],
    ['maxSelectedFraction', '--max-selected-fraction <share>', 'caps the selected genes', asNumber],
    ['minTermSize', '--min-term-size <genes>', 'the smallest term to test', asNumber],
    ['maxTermSize', '--max-term-size <genes>', 'the largest term to test', asNumber],
    ['shifts', '--shifts <true|false>', 'whether to test how all genes of each term move', asJson],
    ['matchGenes', '--match-genes <true|false>', 'whether a term must also pass among equally precise genes', asJson],
    ['includeRegulates', '--include-regulates', 'propagate along `regulates` too, as topGO does'],
  ]);
}

const TEST: Record<string, PrintedColumn<Api.GeneSetTest>> = {
  selected: ['annotatedCount selectedCount', (test) => `${test.selectedCount}/${test.annotatedCount}`],
  'odds ratio': ['oddsRatio { estimate }', (test) => test.oddsRatio?.estimate],
  'Fisher p': ['fisher { p log10P }', ({ fisher }) => (fisher.adjusted == null ? formatP(fisher) : null)],
  'Fisher q': qOf('fisher'),
  'KS q': qOf('ks'),
  'matched q': qOf('matched'),
};
const TERMS = printedList<Api.TermTest>({ ...TEST, term: TERM });
const SETS = printedList<Api.SetTest>({ ...TEST, set: SET });

const SHIFT: Record<string, PrintedColumn<Api.GeneSetTest>> = {
  genes: 'annotatedCount',
  'mean log2 change': ['shift { up size }', ({ shift }) => shift!.size],
  'own q': ['shift { selfContained { adjusted } }', ({ shift }) => formatQ(shift!.selfContained)],
  'competitive q': ['shift { competitive { adjusted } }', ({ shift }) => formatQ(shift!.competitive)],
  'leading genes': [
    'shift { leadingGenes(first: 3) { symbol } }',
    ({ shift }) => shift!.leadingGenes.map(({ symbol }) => symbol).join(' '),
  ],
};
const SHIFTED_TERMS = printedList<Api.TermTest>({ ...SHIFT, term: TERM });
const SHIFTED_SETS = printedList<Api.SetTest>({ ...SHIFT, set: SET });
const shiftedTerms = (up: boolean): string =>
  `terms(first: 8, filter: { shiftRepresentative: true, up: ${up}, maxAnnotated: 500 }, orderBy: SHIFT) { nodes { ${SHIFTED_TERMS.fields} } }`;

const view: ResultView<
  Api.Enrichment & Record<'rising' | 'falling', Api.TermTestConnection> & { shiftedSets: Api.SetTestConnection }
> = {
  fields: `${accountingView.fields} differentialExpression { ${DESIGN} } emptyReason notes testedCount selectedCount
           ignored { reason names }
           aspects { retainedTerms } findings rising: ${shiftedTerms(true)} falling: ${shiftedTerms(false)}
           shiftedSets: sets(first: 15, filter: { shifted: true }, orderBy: SHIFT) { nodes { ${SHIFTED_SETS.fields} } }
           terms(first: 15, filter: { representative: true }) { totalCount nodes { ${TERMS.fields} } }
           sets(first: 15, filter: { retained: true }) { nodes { ${SETS.fields} } }`,
  describe: (result) => [
    result.findings.length > 0 && `${result.findings.join(' ')}\n`,
    ...(result.accounting ? accountingView.describe(result.accounting) : []),
    ...(result.differentialExpression ? designView.describe(result.differentialExpression.design) : []),
    ...result.ignored.map(
      ({ reason, names }) => `Ignored as ${inWords(reason)}: ${names.length}, such as ${names[0]}.`,
    ),
    ...result.notes,
    `Selected ${result.selectedCount} of ${counted(result.testedCount, 'gene')}.`,
    result.emptyReason ??
      `Retained ${counted(sum(result.aspects.map((aspect) => aspect.retainedTerms)), 'term')} in ${counted(result.terms.totalCount, 'group')}. The strongest:`,
    TERMS.print(result.terms.nodes),
    SETS.print(result.sets.nodes),
    SHIFTED_TERMS.print(result.rising.nodes, 'Terms of up to 500 genes that rise, one of each group:'),
    SHIFTED_TERMS.print(result.falling.nodes, 'Those that fall:'),
    SHIFTED_SETS.print(result.shiftedSets.nodes, 'Sets that rise or fall:'),
  ],
};

export const command: AnalysisCommand = {
  description: 'test GO terms for differential genes, or for a list',
  options: [...SOURCE_OPTIONS, ANNOTATIONS_OPTION, ...enrichmentOptions('settings')],
  view,
};
