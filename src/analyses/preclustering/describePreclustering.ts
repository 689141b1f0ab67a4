import { counted, inProse, inWords } from '../../base/wording.js';
import type { DescribedSources } from '../../runs/Analysis.js';
import { describeAnnotations, describeMatrix } from '../common/describeInputs.js';
import { cite } from '../common/references.js';
import type { PreclusteringPlan } from './PreclusteringPlan.js';
import type { PreclusteringSummary } from './savePreclustering.js';

function describeProfiles({ attributes, columns, interaction, settings }: PreclusteringPlan): string {
  const [attribute, ...crossed] = attributes.map((name) => `"${name}"`);
  const centred = settings.centerGenes ? ', less its mean' : '';
  if (!attribute) return `Each gene's profile was its values in ${counted(columns.length, 'sample')}${centred}.`;
  const levels = `the ${columns.length} levels of ${attribute}${crossed.length > 0 ? ` (averaged over ${inProse(crossed)})` : ''}`;
  return interaction
    ? `Each gene's profile was its ANOVA interaction with ${levels}.`
    : `Each gene's profile was its means at ${levels}${centred}.`;
}

export function describePreclustering(
  plan: PreclusteringPlan,
  { accounting, counts, randomClasses }: PreclusteringSummary,
  sources: DescribedSources,
): (string | false)[] {
  const { aspect, minGenes, maxGenes, maxClusters, seed } = plan.settings;
  const size = maxGenes ? `${minGenes} to ${maxGenes}` : `at least ${minGenes}`;
  return [
    describeMatrix(plan.matrix, accounting, sources),
    describeProfiles(plan),
    describeAnnotations(sources, plan.settings),
    `The ${counted(counts.classes, `${inWords(aspect)} term`)} with ${size} genes were preclustered ${cite('De Haan et al. 2010')}:`,
    `Gaussian mixtures of up to ${maxClusters} components were fitted under 14 covariance models ${cite('Celeux and Govaert 1995')}`,
    `and chosen by BIC (seed ${seed}), which split ${counted(counts.split, 'term')} into`,
    `${counted(counts.newSubclasses, 'subclass', 'subclasses')} of at least ${minGenes} genes.`,
    counts.beyondChance != null &&
      `Each subclass's mean pairwise correlation was compared with those from ${counted(randomClasses, 'random gene set')} clustered in ` +
        `the same way, with a fitted tail for the highest ${cite('Knijnenburg et al. 2009')}; ${counts.beyondChance} had q < 0.05 ${cite('Benjamini and Hochberg 1995')}.`,
    !!counts.distinct &&
      'Those were ranked by distance × −log10 p, and one was folded under an earlier one if they shared half of the smaller ' +
        `one's genes and their means correlated at 0.9 or more, which left ${counts.distinct}.`,
    'Mean profiles were mapped by principal component analysis, and ranked by Mahalanobis distance in the first two components.',
  ];
}
