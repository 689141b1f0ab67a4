import { sum } from '../../base/collections.js';
import { counted, inDigits, inWords } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import { type Cell, formatCell, formatP, formatQ, table } from '../output.js';

type Lines = (string | false | null | undefined)[];

/** What to ask of a result, and how to show the answer. */
export interface ResultView<Result> {
  fields: string;
  describe(result: Result): Lines;
}

const section = (rows: Parameters<typeof table>[0]): string | null => (rows.length > 0 ? `\n${table(rows)}` : null);

function shellWord(text: string): string {
  return /^[\w.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

const accountingView: ResultView<Api.Accounting> = {
  fields: 'accounting { samplesRead samplesUsed rowsRead analysed exclusions { reason count } notes }',
  describe: ({ samplesRead, samplesUsed, rowsRead, analysed, exclusions, notes }) => [
    `Analysed ${inDigits(analysed)} of ${counted(rowsRead, 'row')} in ${inDigits(samplesUsed)} of ${counted(samplesRead, 'sample')}.`,
    exclusions.length > 0 &&
      `Left out: ${exclusions.map(({ reason, count }) => `${inDigits(count)} ${inWords(reason)}`).join(', ')}.`,
    ...notes,
  ],
};

export const designView: ResultView<Api.Design> = {
  fields: `attribute groups { name sampleCount subjectCount } subject subjectUse countsSummed test testReason pairings
           associations { attribute strength confounded pValue { p log10P } }`,
  describe: ({ attribute, groups, subject, subjectUse, countsSummed, test, testReason, associations, pairings }) => [
    `Groups of "${attribute}", the reference first: ` +
      groups
        .map(({ name, sampleCount, subjectCount }) =>
          subjectUse === 'NONE'
            ? `${name} (${sampleCount})`
            : `${name} (${sampleCount} from ${counted(subjectCount, 'subject')})`,
        )
        .join(', ') +
      '.',
    subjectUse !== 'NONE' && `Samples that share "${subject}" are not treated as independent.`,
    subjectUse !== 'NONE' && countsSummed && test && 'Their counts are added up within each group.',
    test && `Test: ${test}. ${testReason}`,
    ...pairings.map(
      (other) =>
        `Each "${other}" occurs once in a group. If it marks samples of one origin, add --subject ${shellWord(other)}` +
        (test ? ' to compare within pairs, which finds more.' : ' to keep a pair on one side of every split.'),
    ),
    ...associations.map(
      ({ attribute: other, strength, confounded, pValue }) =>
        `"${other}" ${confounded ? 'is confounded' : 'is associated'} with the groups ` +
        `(strength ${formatCell(strength)}, p ${formatP(pValue)}).`,
    ),
  ],
};
const DESIGN = `design { ${designView.fields} }`;

export const qualityView: ResultView<Api.Quality> = {
  fields: `${accountingView.fields} outlierCount pca { explainedVariance }
           samples(first: 1000) { nodes { sample { name } librarySize tmmFactor distribution { median } scores outlierReasons } }`,
  describe: ({ accounting, outlierCount, samples }) => [
    ...accountingView.describe(accounting),
    `${counted(outlierCount, 'sample stands', 'samples stand')} out.`,
    section(
      samples.nodes.map(({ sample, librarySize, tmmFactor, distribution, scores, outlierReasons }) => ({
        sample: sample.name,
        ...(librarySize != null && { library: Math.round(librarySize), TMM: tmmFactor }),
        median: distribution?.median,
        PC1: scores[0],
        PC2: scores[1],
        outlier: outlierReasons.join(' '),
      })),
    ),
  ],
};

export const preclusteringView: ResultView<Api.Preclustering> = {
  fields: `${accountingView.fields} emptyReason counts { classes unchanged split newSubclasses }
           split { explainedVariance } unsplit { explainedVariance }
           subclasses(first: 15, orderBy: MAHALANOBIS, direction: DESC) {
             nodes { id geneCount icc chance { adjusted } mahalanobis pointsToward geneClass { icc term { accession name } } } }`,
  describe: ({ accounting, emptyReason, counts, subclasses }) => [
    ...accountingView.describe(accounting),
    emptyReason ??
      `Of ${counted(counts.classes, 'class', 'classes')}, ${counts.split} were split into ${counts.newSubclasses} subclasses. The farthest out:`,
    section(
      subclasses.nodes.map(({ id, geneCount, icc, chance, mahalanobis, pointsToward, geneClass }) => ({
        id,
        genes: geneCount,
        ICC: icc,
        q: formatQ(chance),
        'class ICC': geneClass.icc,
        distance: mahalanobis,
        toward: pointsToward[0],
        term: `${geneClass.term.accession} ${geneClass.term.name}`,
      })),
    ),
  ],
};

export const biclusteringView: ResultView<Api.Biclustering> = {
  fields: `${accountingView.fields} emptyReason
           biclusters(first: 15) {
             totalCount
             nodes { id pattern pValue { log10P } geneCount volume msa msr geneVariance terms(first: 1, filter: { retained: true }) { nodes { term { name } } } } }`,
  describe: ({ accounting, emptyReason, biclusters }) => [
    ...accountingView.describe(accounting),
    emptyReason ?? `Found ${counted(biclusters.totalCount, 'bicluster')}. The first:`,
    section(
      biclusters.nodes.map(({ id, pattern, pValue, geneCount, volume, msa, msr, geneVariance, terms }) => ({
        id,
        rows: geneCount,
        samples: volume / geneCount,
        MSA: msa,
        MSR: msr,
        variance: geneVariance,
        ...(pattern && { pattern: inWords(pattern), 'log10 p': pValue?.log10P }),
        'enriched term': terms.nodes[0]?.term.name,
      })),
    ),
  ],
};

export const differentialExpressionView: ResultView<Api.DifferentialExpression> = {
  fields: `${accountingView.fields} ${DESIGN} emptyReason significantCount
           tests(first: 15) { nodes { row { labels gene { symbol } } statistic log2FoldChange pValue { p log10P adjusted } } }`,
  describe: ({ accounting, design, emptyReason, significantCount, tests }) => [
    ...accountingView.describe(accounting),
    ...designView.describe(design),
    emptyReason ?? `${counted(significantCount, 'gene has', 'genes have')} q below 0.05. The strongest:`,
    section(
      tests.nodes.map(({ row, statistic, log2FoldChange, pValue }) => ({
        gene: row.gene?.symbol ?? row.labels[0],
        statistic,
        ...(log2FoldChange != null && { 'log2 change': log2FoldChange }),
        p: formatP(pValue),
        q: formatQ(pValue),
      })),
    ),
  ],
};

const TEST =
  'annotatedCount selectedCount oddsRatio { estimate } fisher { p log10P adjusted } ks { adjusted } matched { adjusted }';

function describeTest({
  annotatedCount,
  selectedCount,
  oddsRatio,
  fisher,
  ks,
  matched,
}: Api.TermTest | Api.SetTest): Record<string, Cell> {
  return {
    selected: `${selectedCount}/${annotatedCount}`,
    'odds ratio': oddsRatio?.estimate,
    ...(fisher.adjusted == null ? { 'Fisher p': formatP(fisher) } : { 'Fisher q': formatQ(fisher) }),
    ...(ks?.adjusted != null && { 'KS q': formatQ(ks) }),
    ...(matched?.adjusted != null && { 'matched q': formatQ(matched) }),
  };
}

export const enrichmentView: ResultView<Api.Enrichment> = {
  fields: `${accountingView.fields} differentialExpression { ${DESIGN} } emptyReason notes testedCount selectedCount
           ignored { reason names }
           aspects { retainedTerms }
           terms(first: 15, filter: { representative: true }) { totalCount nodes { term { accession name } ${TEST} } }
           sets(first: 15, filter: { retained: true }) { nodes { set { name } ${TEST} } }`,
  describe: (result) => [
    ...(result.accounting ? accountingView.describe(result.accounting) : []),
    ...(result.differentialExpression ? designView.describe(result.differentialExpression.design) : []),
    ...result.ignored.map(
      ({ reason, names }) => `Ignored as ${inWords(reason)}: ${names.length}, such as ${names[0]}.`,
    ),
    ...result.notes,
    `Selected ${result.selectedCount} of ${counted(result.testedCount, 'gene')}.`,
    result.emptyReason ??
      `Retained ${counted(sum(result.aspects.map((aspect) => aspect.retainedTerms)), 'term')} in ${counted(result.terms.totalCount, 'group')}. The strongest:`,
    section(
      result.terms.nodes.map((test) => ({ ...describeTest(test), term: `${test.term.accession} ${test.term.name}` })),
    ),
    section(result.sets.nodes.map((test) => ({ ...describeTest(test), set: test.set.name }))),
  ],
};

const TRAINED = `${accountingView.fields} ${DESIGN} evaluation { method reason }`;
const SCORES = 'accuracy accuracyInterval { lower upper } weightedF1 majorityRate';

function describeTraining({ accounting, design, evaluation }: Api.Classification | Api.GeneSelection): Lines {
  return [
    ...accountingView.describe(accounting),
    ...designView.describe(design),
    `Evaluation: ${inWords(evaluation.method)}. ${evaluation.reason}`,
  ];
}

function describeAccuracy({
  accuracy,
  accuracyInterval: { lower, upper },
}: Pick<Api.Performance, 'accuracy' | 'accuracyInterval'>): string {
  return `${accuracy.toFixed(3)} (${lower.toFixed(2)} to ${upper.toFixed(2)})`;
}

export const classificationView: ResultView<Api.Classification> = {
  fields: `${TRAINED} ${SCORES} classes { name support precision recall f1 }
           importanceTrees geneImportance(first: 10) { nodes { row { labels gene { symbol } } shap rankRange { best worst } } }`,
  describe: (result) => [
    ...describeTraining(result),
    `Accuracy ${describeAccuracy(result)}, weighted F1 ${result.weightedF1.toFixed(3)}; the commonest class alone gives ${result.majorityRate.toFixed(3)}.`,
    section(result.classes),
    `\nIt relies most on these genes, as measured on ${counted(result.importanceTrees!, 'tree')}:`,
    table(
      result.geneImportance.nodes.map(({ row, shap, rankRange }) => ({
        gene: row.gene?.symbol ?? row.labels[0],
        SHAP: shap,
        'place under another seed': `${rankRange!.best} to ${rankRange!.worst}`,
      })),
    ),
  ],
};

export const geneSelectionView: ResultView<Api.GeneSelection> = {
  fields: `${TRAINED} emptyReason subsets { id kind geneCount classification { ${SCORES} chance { meanAccuracy selectionHelped } } }`,
  describe: (result) => [
    ...describeTraining(result),
    result.emptyReason,
    section(
      result.subsets.map(({ id, kind, geneCount, classification }) => ({
        id,
        subset: inWords(kind),
        genes: geneCount,
        accuracy: classification && describeAccuracy(classification),
        'weighted F1': classification?.weightedF1,
        'majority rate': classification?.majorityRate,
        'random genes': classification?.chance?.meanAccuracy,
        'selection helped': classification?.chance?.selectionHelped,
      })),
    ),
  ],
};

export const predictionView: ResultView<Api.CarriedForest> = {
  fields: `classNames predictedCounts notes coverage { offeredGenes sharedGenes importance }
           performance { sampleCount accuracy accuracyInterval { lower upper } balancedAccuracy classes { name support precision recall f1 } }
           predictions(first: 20) { totalCount nodes { sample { name } predicted actual probabilities } }`,
  describe: ({ classNames, predictedCounts, notes, coverage, performance, predictions }) => [
    `The dataset has ${coverage.sharedGenes} of the forest's ${counted(coverage.offeredGenes, 'gene')}, ` +
      `with ${Math.round(100 * coverage.importance)}% of its importance.`,
    `Predicted: ${classNames.map((name, label) => `${predictedCounts[label]} ${name}`).join(', ')}.`,
    ...notes,
    performance &&
      `Accuracy ${describeAccuracy(performance)} on ${counted(performance.sampleCount, 'sample')}; balanced, ${performance.balancedAccuracy.toFixed(3)}.`,
    performance && section(performance.classes),
    section(
      predictions.nodes.map(({ sample, predicted, actual, probabilities }) => ({
        sample: sample.name,
        predicted,
        probability: Math.max(...probabilities),
        ...(performance && { actual }),
      })),
    ),
    predictions.totalCount > predictions.nodes.length && `… of ${counted(predictions.totalCount, 'sample')}.`,
  ],
};
