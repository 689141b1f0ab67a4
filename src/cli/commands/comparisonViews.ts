import { counted, inWords } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import { type Cell, formatP, formatQ, table } from '../output.js';
import type { ResultView } from './resultViews.js';

const SHOWN_PAIRS = 15;

/** A table under its title; nothing if it has no row. */
export function titled(title: string, rows: Record<string, Cell>[]): string | null {
  return rows.length > 0 ? `\n${title}\n${table(rows)}` : null;
}

export const nameTerm = ({ accession, name }: Api.Term): string => `${accession} ${name}`;

export const GENE_SET = 'id ... on Subclass { geneClass { term { name } } }';

export function nameGeneSet({ id, geneClass }: Pick<Api.GeneSet, 'id'> & Partial<Api.Subclass>): string {
  return geneClass ? `${id} (${geneClass.term.name})` : id;
}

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

export const comparisonView: ResultView<Api.Comparison> = {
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

export const replicationView: ResultView<Api.Replication> = {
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

export const matchingView: ResultView<Api.Matching> = {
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

export const releaseComparisonView: ResultView<Api.ReleaseComparison> = {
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
