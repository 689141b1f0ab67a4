import { counted, listed, quote } from '../../base/wording.js';
import type { DescribedSources } from '../../runs/Analysis.js';
import { describeAnnotations, describeMatrix } from '../common/describeInputs.js';
import { cite } from '../common/references.js';
import type { BiclusteringSummary } from './BiclusteringSummary.js';
import type { BiclusteringPlan } from './requestBiclustering.js';

export function describeBiclustering(
  { matrix, count, seed, inverted, smob, attributes, subject }: BiclusteringPlan,
  { accounting, found, significant }: BiclusteringSummary,
  sources: DescribedSources,
): (string | false | null)[] {
  return [
    describeMatrix(matrix, accounting, sources),
    smob
      ? `${counted(found, 'bicluster')} were found by sequential multi-objective evolution ${cite('Giráldez et al. 2007')}, with ` +
        `${smob.populationSize} individuals, ${counted(smob.generations, 'generation')}, a crossover rate of ${smob.crossoverRate} and a ` +
        `mutation rate of ${smob.mutationRate} (seed ${seed}).`
      : `Up to ${counted(count, 'bicluster')} were sought as modules of correlated rows and, by local search, as constant, shifting, ` +
        `scaling or order-preserving patterns${inverted ? ', allowing inverted rows' : ''} (seed ${seed}). Those that repeated the rows or ` +
        `the profile of an earlier one were folded under it; ${found} remained, of which ${significant} had p < 0.05 after correction for ` +
        `the search. They were measured by maximal standard area ${cite('Giráldez et al. 2007')} and mean squared residue` +
        `${inverted ? ', with inverted rows turned over' : ''}.`,
    attributes.length > 0 &&
      `Each bicluster's mean profile and its choice of samples were compared with ${listed(attributes.map(({ name }) => name))} by ` +
        `rank and exact tests${subject === null ? '' : `, between or within the subjects of ${quote(subject)}`}, and associations were ` +
        `retained at q < 0.05 over all of them ${cite('Benjamini and Hochberg 1995')}.`,
    sources.annotationSet && describeAnnotations(sources, { propagate: true }),
    sources.annotationSet &&
      "Each bicluster's genes were compared with the matrix's by one-sided Fisher's tests of the terms with at least 10 genes, " +
        `retained at q < 0.05 ${cite('Benjamini and Hochberg 1995')}.`,
  ];
}
