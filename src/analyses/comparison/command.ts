import { InvalidArgumentError } from 'commander';
import { counted, inWords } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { asJson, asList } from '../../terminal/argumentTypes.js';
import { type Cell, formatP, formatQ, titled } from '../../terminal/output.js';
import { ANNOTATIONS_OPTION, nameTerm } from '../common/commandParts.js';
import { enrichmentOptions } from '../enrichment/command.js';

function asContrast(text: string): unknown {
  if (/^[{@]/.test(text)) return asJson(text);
  const [, dataset, attribute, levels] = /^([^:]+):([^=]+)(?:=(.+))?$/.exec(text) ?? [];
  if (!dataset) throw new InvalidArgumentError('It must have the form DATASET:ATTRIBUTE=REFERENCE,OTHER.');
  return { matrix: { dataset }, attribute, levels: levels && asList(levels) };
}

const SHOWN_PAIRS = 15;

const EVIDENCE =
  'replicated combined { adjusted } replication { adjusted } heterogeneity { iSquared } studies { outcome }';
const MARKS: Record<Api.StudyOutcome, string> = { SIGNIFICANT: '+', NOT_SIGNIFICANT: 'o', NOT_TESTED: '.' };

function describeEvidence(line: Api.TermComparison | Api.SetComparison | Api.GeneComparison): Record<string, Cell> {
  return {
    studies: line.studies.map(({ outcome }) => MARKS[outcome]).join(''),
    'combined q': formatQ(line.combined),
    'replication q': formatQ(line.replication),
    replicated: line.replicated,
    ...('gene' in line ? { "Hedges' g": line.effect?.estimate } : { 'odds ratio': line.oddsRatio?.estimate }),
    'I²': line.heterogeneity?.iSquared,
  };
}

const view: ResultView<Api.Comparison> = {
  fields: `notes emptyReason replicatedTermCount replicatedGeneCount
           contrasts { number dataset { name } levels differentialExpression { significantCount design { attribute test } } }
           pairs { first { number } second { number } effectCorrelation sharedSampleCount
                   geneOverlap { sharedCount expectedCount pValue { log10P } } termOverlap { sharedCount } }
           terms(first: 15, orderBy: REPLICATION) { nodes { term { accession name } oddsRatio { estimate } ${EVIDENCE} } }
           sets(first: 15, orderBy: REPLICATION) { nodes { set { name } oddsRatio { estimate } ${EVIDENCE} } }
           genes(first: 15, orderBy: REPLICATION) { nodes { gene { symbol } effect { estimate } ${EVIDENCE} } }`,
  describe: ({ contrasts, pairs, terms, sets, genes, ...result }) => [
    ...result.notes,
    `${counted(result.replicatedTermCount, 'term')} and ${counted(result.replicatedGeneCount, 'gene')} replicate.`,
    result.emptyReason,
    titled(
      'Contrasts:',
      contrasts.map(({ number, dataset, levels, differentialExpression: { design, significantCount } }) => ({
        number,
        dataset: dataset.name,
        attribute: design.attribute,
        'levels, the reference first': levels.join(', '),
        test: inWords(design.test!),
        'genes with q < 0.05': significantCount,
      })),
    ),
    titled(
      pairs.length > SHOWN_PAIRS ? `The first ${SHOWN_PAIRS} of ${pairs.length} pairs:` : 'Pairs:',
      pairs.slice(0, SHOWN_PAIRS).map(({ first, second, effectCorrelation, geneOverlap, termOverlap }) => ({
        pair: `${first.number}, ${second.number}`,
        'effect correlation': effectCorrelation,
        'genes in both': geneOverlap.sharedCount,
        expected: Math.round(geneOverlap.expectedCount),
        p: formatP(geneOverlap.pValue),
        'terms in both': termOverlap.sharedCount,
      })),
    ),
    titled(
      'Terms, by replication (in each study: + significant, o not significant, . not tested):',
      terms.nodes.map((line) => ({ ...describeEvidence(line), term: nameTerm(line.term) })),
    ),
    titled(
      'Sets:',
      sets.nodes.map((line) => ({ ...describeEvidence(line), set: line.set.name })),
    ),
    titled(
      'Genes:',
      genes.nodes.map((line) => ({ ...describeEvidence(line), gene: line.gene.symbol })),
    ),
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
