import { sum } from '../../base/collections.js';
import { counted, inProse, inWords } from '../../base/wording.js';
import type { EnrichmentSettings } from '../../generated/graphql.js';
import type { DescribedSources } from '../../runs/Analysis.js';
import { describeAnnotations, describeMatrix } from '../common/describeInputs.js';
import { cite } from '../common/references.js';
import type { EnrichmentPlan } from './EnrichmentPlan.js';
import type { EnrichmentSummary } from './EnrichmentSummary.js';

function describeSelection(
  { source, settings }: EnrichmentPlan,
  summary: EnrichmentSummary,
  sources: DescribedSources,
): (string | false | null)[] {
  const { testedCount, significantCount, selectedCount, capped, accounting } = summary;
  if (source.kind === 'list') {
    const universe = source.universeFrom
      ? 'the genes of that matrix'
      : source.universe
        ? 'a given universe'
        : 'all annotated genes';
    return [
      source.universeFrom && describeMatrix(source.universeFrom, accounting!, sources),
      `A list of ${counted(selectedCount, 'gene')} was compared with ${universe} (${counted(testedCount, 'gene')}).`,
    ];
  }
  const way = { ANY: '', UP: ' and rose', DOWN: ' and fell' }[settings.regulation];
  return [
    source.kind === 'groups'
      ? sources.stages.tests
      : `P-values of ${counted(testedCount, 'gene')} were computed elsewhere${source.kind === 'results' ? `, and imported as "${source.name}"` : ''}.`,
    `The ${counted(significantCount, 'gene')} that had q < ${settings.geneThreshold}${way} were selected` +
      (capped
        ? `, and cut to the ${selectedCount} among the strongest ${settings.maxSelectedFraction * 100}% of all tested.`
        : '.'),
  ];
}

function describeClassicTests({ termThreshold, termCorrection }: EnrichmentSettings, hasRanks: boolean): string {
  const tests = hasRanks ? "one-sided Fisher's and Kolmogorov–Smirnov tests" : "one-sided Fisher's tests";
  const rule =
    termCorrection === 'NONE' ? `p < ${termThreshold}` : `q < ${termThreshold} ${cite('Benjamini and Hochberg 1995')}`;
  return `${tests}, and retained at ${rule}${hasRanks ? ' in both' : ''}`;
}

export function describeEnrichment(
  plan: EnrichmentPlan,
  summary: EnrichmentSummary,
  sources: DescribedSources,
): (string | false | null)[] {
  const { settings, source } = plan;
  const classic = describeClassicTests(settings, source.kind !== 'list');
  const tests =
    settings.algorithm === 'CLASSIC'
      ? classic
      : `one-sided Fisher's tests with the ${settings.algorithm.toLowerCase()} algorithm ${cite('Alexa et al. 2006')}, and retained at an unadjusted p < 0.01`;
  const counts = summary.aspects.map(
    ({ aspect, retainedTerms, testedTerms, universeSize }) =>
      `${retainedTerms} of ${counted(testedTerms, `${inWords(aspect)} term`)} (universe of ${counted(universeSize, 'gene')})`,
  );
  return [
    ...describeSelection(plan, summary, sources),
    describeAnnotations(sources, { propagate: true, ...settings }),
    `Terms with at least ${counted(settings.minTermSize, 'gene')}${settings.maxTermSize ? ` and at most ${settings.maxTermSize}` : ''} were examined by ${tests}: ${inProse(counts)}.`,
    summary.matched &&
      `A term also had to pass an exact test ${cite('Birch 1964')} within 20 strata of genes that were measured about ` +
        'equally precisely, at the same threshold.',
    `Retained terms were grouped at a relevance similarity ${cite('Schlicker et al. 2006')} of ${settings.groupingSimilarity}.`,
    !!summary.shifts &&
      `Each term's shift was tested against the other genes of its aspect, on the normal scores of the genes' tests ${cite('Wu and Smyth 2012')}.`,
    summary.shifts === 'BOTH' &&
      `It was also tested by itself, in the linear model and allowing for the genes' correlation, as by limma's fry ${cite('Wu et al. 2010')}. ` +
        `Both tests passed the same threshold in one direction for ${counted(sum(summary.aspects.map((aspect) => (aspect.risingTerms ?? 0) + (aspect.fallingTerms ?? 0))), 'term')}.`,
    !!settings.collections?.length &&
      `The gene sets of ${inProse(settings.collections.map((name) => `"${name}"`))} were examined by ${classic}.`,
  ];
}
