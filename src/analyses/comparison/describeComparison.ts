import { counted } from '../../base/wording.js';
import type { DescribedSources } from '../../runs/Analysis.js';
import { cite } from '../common/references.js';
import { type ComparisonPlan, contrastRole } from './ComparisonPlan.js';
import type { ComparisonSummary } from './ComparisonSummary.js';

export function describeComparison(
  { settings }: ComparisonPlan,
  {
    contrasts,
    independentStudyCount,
    geneCount,
    replicatedTermCount,
    replicatedGeneCount,
    shiftedTermCount,
    replicatedShiftCount,
  }: ComparisonSummary,
  { stages }: DescribedSources,
): (string | false)[] {
  return [
    `${contrasts.length} contrasts were analysed separately and then compared.`,
    ...contrasts.map((_, index) => `Contrast ${index + 1}: ${stages[contrastRole(index)]}`),
    independentStudyCount < contrasts.length &&
      `Contrasts that shared samples or subjects counted as one study, which left ${independentStudyCount}.`,
    `For each term, the p-values of Fisher's tests${settings.matchGenes ? ', or of the matched tests where those were larger,' : ''} were combined by Stouffer's method ${cite('Stouffer et al. 1949')}, ` +
      `and the log odds ratios by a random-effects model ${cite('DerSimonian and Laird 1986')}.`,
    geneCount > 0 &&
      `Genes were combined likewise, by signed p-values and standardised differences ${cite('Hedges 1981')}.`,
    `Replication in at least two studies was tested by partial conjunction with Simes's method ${cite('Benjamini and Heller 2008')}.`,
    settings.matchGenes &&
      "For terms, Fisher's tests were adjusted over all terms, and the matched tests over those that then replicated.",
    `After controlling the false discovery rate ${cite('Benjamini and Hochberg 1995')}, ` +
      `${counted(replicatedTermCount, 'term')} replicated at q < ${settings.termThreshold}` +
      (geneCount > 0
        ? `, and ${counted(replicatedGeneCount, 'gene')} in one direction at q < ${settings.geneThreshold}.`
        : '.'),
    shiftedTermCount != null &&
      `The two tests of each term's shift were combined with their signs as genes were. Both passed in one direction for ` +
        `${counted(shiftedTermCount, 'term')}${replicatedShiftCount == null ? '' : `, and both replicated for ${replicatedShiftCount}`}.`,
  ];
}
