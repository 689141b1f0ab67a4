import { InvalidArgumentError } from 'commander';
import { counted, inWords } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { asJson, asList } from '../../terminal/argumentTypes.js';
import { formatP, formatQ } from '../../terminal/output.js';
import { type Derived, type PrintedColumn, printedList, type PrintedList, qOf } from '../../terminal/printedList.js';
import { ANNOTATIONS_OPTION, SET, TERM } from '../common/commandParts.js';
import { enrichmentOptions } from '../enrichment/command.js';

export function asContrast(text: string): unknown {
  if (/^[{@]/.test(text)) return asJson(text);
  const [, dataset, attribute, levels] = /^([^:]+):([^=]+)(?:=(.+))?$/.exec(text) ?? [];
  if (!dataset) throw new InvalidArgumentError('It must have the form DATASET:ATTRIBUTE=REFERENCE,OTHER.');
  return { matrix: { dataset }, attribute, levels: levels && asList(levels) };
}

const SHOWN_PAIRS = 15;

const MARKS: Record<Api.StudyOutcome, string> = { SIGNIFICANT: '+', NOT_SIGNIFICANT: 'o', NOT_TESTED: '.' };

function evidence<Line extends Api.TermComparison | Api.SetComparison | Api.GeneComparison>(
  effect: Record<string, Derived<Line>>,
  name: Record<string, Derived<Line>>,
): PrintedList<Line> {
  return printedList<Line>({
    studies: ['studies { outcome }', (line) => line.studies.map(({ outcome }) => MARKS[outcome]).join('')],
    'combined q': qOf('combined'),
    'replication q': qOf('replication'),
    replicated: 'replicated',
    ...effect,
    'I²': ['heterogeneity { iSquared }', (line) => line.heterogeneity?.iSquared],
    ...name,
  });
}

const ODDS: Derived<Api.TermComparison | Api.SetComparison> = [
  'oddsRatio { estimate }',
  (line) => line.oddsRatio?.estimate,
];
const TERMS = evidence<Api.TermComparison>({ 'odds ratio': ODDS }, { term: TERM });
const SETS = evidence<Api.SetComparison>({ 'odds ratio': ODDS }, { set: SET });
const GENES = evidence<Api.GeneComparison>(
  { "Hedges' g": ['effect { estimate }', (line) => line.effect?.estimate] },
  { gene: ['gene { symbol }', (line) => line.gene.symbol] },
);

const CONTRASTS = printedList<Api.Contrast>({
  number: 'number',
  name: ['name dataset { name }', ({ name }) => name],
  attribute: ['differentialExpression { design { attribute } }', (row) => row.differentialExpression?.design.attribute],
  'fold changes': [
    'levels differentialExpression { design { effect } }',
    (row) => row.differentialExpression?.design.effect,
  ],
  test: [
    'differentialExpression { design { test } }',
    (row) => inWords(row.differentialExpression?.design.test ?? 'imported'),
  ],
  'genes with q < 0.05': [
    'differentialExpression { significantCount }',
    (row) => row.differentialExpression?.significantCount,
  ],
});

type ShiftedLine = Api.TermComparison | Api.SetComparison;
const shiftMark = (shift?: Api.Shift | null): string =>
  !shift ? '.' : !shift.significant ? 'o' : shift.up ? '+' : '-';
const SHIFT: Record<string, PrintedColumn<ShiftedLine>> = {
  studies: [
    'studies { test { shift { up significant } } }',
    (line) => line.studies.map(({ test }) => shiftMark(test?.shift)).join(''),
  ],
  shift: ['shift { up }', ({ shift }) => (shift!.up ? 'rises' : 'falls')],
  'own q': ['shift { selfContained { adjusted } }', ({ shift }) => formatQ(shift!.selfContained)],
  'competitive q': ['shift { competitive { adjusted } }', ({ shift }) => formatQ(shift!.competitive)],
  replicated: ['shift { replicated }', ({ shift }) => shift!.replicated],
  'rests on study': ['shift { restsOnStudy }', ({ shift }) => shift!.restsOnStudy],
};
const SHIFTED_TERMS = printedList<Api.TermComparison>({ ...SHIFT, term: TERM });
const SHIFTED_SETS = printedList<Api.SetComparison>({ ...SHIFT, set: SET });

const PAIRS = printedList<Api.ContrastPair>({
  pair: [
    'first { number } second { number } sharedSampleCount',
    ({ first, second }) => `${first.number}, ${second.number}`,
  ],
  'effect correlation': 'effectCorrelation',
  'genes in both': ['geneOverlap { sharedCount }', ({ geneOverlap }) => geneOverlap.sharedCount],
  expected: ['geneOverlap { expectedCount }', ({ geneOverlap }) => Math.round(geneOverlap.expectedCount)],
  p: ['geneOverlap { pValue { log10P } }', ({ geneOverlap }) => formatP(geneOverlap.pValue)],
  'terms in both': ['termOverlap { sharedCount }', ({ termOverlap }) => termOverlap.sharedCount],
});

const view: ResultView<
  Api.Comparison & { shiftedTerms: Api.TermComparisonConnection; shiftedSets: Api.SetComparisonConnection }
> = {
  fields: `findings notes emptyReason replicatedTermCount replicatedGeneCount
           contrasts { ${CONTRASTS.fields} } pairs { ${PAIRS.fields} }
           terms(first: 15, orderBy: REPLICATION) { nodes { ${TERMS.fields} } }
           sets(first: 15, orderBy: REPLICATION) { nodes { ${SETS.fields} } }
           shiftedTerms: terms(first: 15, filter: { shifted: true, maxAnnotated: 500 }, orderBy: SHIFT) { nodes { ${SHIFTED_TERMS.fields} } }
           shiftedSets: sets(first: 15, filter: { shifted: true }, orderBy: SHIFT) { nodes { ${SHIFTED_SETS.fields} } }
           genes(first: 15, orderBy: REPLICATION) { nodes { ${GENES.fields} } }`,
  describe: ({ contrasts, pairs, terms, sets, genes, ...result }) => [
    result.findings.length > 0 && `${result.findings.join(' ')}\n`,
    ...result.notes,
    `${counted(result.replicatedTermCount, 'term')} and ${counted(result.replicatedGeneCount, 'gene')} replicate.`,
    result.emptyReason,
    CONTRASTS.print(contrasts, 'Contrasts:'),
    PAIRS.print(
      pairs.slice(0, SHOWN_PAIRS),
      pairs.length > SHOWN_PAIRS ? `The first ${SHOWN_PAIRS} of ${pairs.length} pairs:` : 'Pairs:',
    ),
    TERMS.print(terms.nodes, 'Terms, by replication (in each study: + significant, o not significant, . not tested):'),
    SETS.print(sets.nodes, 'Sets:'),
    GENES.print(genes.nodes, 'Genes:'),
    SHIFTED_TERMS.print(
      result.shiftedTerms.nodes,
      'Terms of up to 500 genes that shift (in each study: + rises, - falls, o neither):',
    ),
    SHIFTED_SETS.print(result.shiftedSets.nodes, 'Sets that shift:'),
  ],
};

export const command: AnalysisCommand = {
  description: 'compare contrasts across studies, and see what replicates',
  options: [
    [
      'contrasts',
      '--contrast <dataset:attribute=levels>',
      'once for each study, the reference level first; or a GroupsInput as JSON or @FILE',
      (text: string, earlier: unknown[] = []) => [...earlier, asContrast(text)],
    ],
    ['results', '--results <list>', 'imported results to compare too', asList],
    ['withinEach', '--within-each <attribute>', 'make each contrast within every level of this attribute'],
    ANNOTATIONS_OPTION,
    ...enrichmentOptions('enrichment'),
  ],
  view,
};
