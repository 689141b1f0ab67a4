import { InvalidArgumentError } from 'commander';
import { counted, inWords } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { asJson, asList } from '../../terminal/argumentTypes.js';
import { formatP } from '../../terminal/output.js';
import { type Derived, printedList, type PrintedList, qOf } from '../../terminal/printedList.js';
import { ANNOTATIONS_OPTION, SET, TERM } from '../common/commandParts.js';
import { enrichmentOptions } from '../enrichment/command.js';

function asContrast(text: string): unknown {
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
  dataset: ['dataset { name }', ({ dataset }) => dataset.name],
  attribute: ['differentialExpression { design { attribute } }', (row) => row.differentialExpression.design.attribute],
  'levels, the reference first': ['levels', ({ levels }) => levels.join(', ')],
  test: ['differentialExpression { design { test } }', (row) => inWords(row.differentialExpression.design.test!)],
  'genes with q < 0.05': [
    'differentialExpression { significantCount }',
    (row) => row.differentialExpression.significantCount,
  ],
});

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

const view: ResultView<Api.Comparison> = {
  fields: `notes emptyReason replicatedTermCount replicatedGeneCount
           contrasts { ${CONTRASTS.fields} } pairs { ${PAIRS.fields} }
           terms(first: 15, orderBy: REPLICATION) { nodes { ${TERMS.fields} } }
           sets(first: 15, orderBy: REPLICATION) { nodes { ${SETS.fields} } }
           genes(first: 15, orderBy: REPLICATION) { nodes { ${GENES.fields} } }`,
  describe: ({ contrasts, pairs, terms, sets, genes, ...result }) => [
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
    ANNOTATIONS_OPTION,
    ...enrichmentOptions('enrichment'),
  ],
  view,
};
