import { counted, inProse } from '../../base/wording.js';
import type { DescribedSources } from '../../runs/Analysis.js';
import { describeEvaluation, describeForests } from '../classification/describeForests.js';
import { cite } from '../common/references.js';
import type { GeneSelectionPlan } from './GeneSelectionPlan.js';
import type { GeneSelectionSummary } from './GeneSelectionSummary.js';

export function describeSelection(
  plan: GeneSelectionPlan,
  summary: GeneSelectionSummary,
  { stages }: DescribedSources,
): (string | false)[] {
  const [process, molecular, component, union, intersection, all] = summary.subsetSizes.map((size) =>
    counted(size, 'gene'),
  );
  const subsets = [
    `biological process (${process})`,
    `molecular function (${molecular})`,
    `cellular component (${component})`,
    `their union (${union})`,
    `their intersection (${intersection})`,
  ];
  return [
    `Genes were selected through the Gene Ontology ${cite('Babichev et al. 2025')}.`,
    describeEvaluation(plan),
    stages.enrichment,
    `The selected genes in retained terms formed subsets for ${inProse(subsets)}.`,
    `Each was compared with all ${all}${plan.randomSets > 0 ? ` and with ${counted(plan.randomSets, 'random set')} of its size` : ''}.`,
    !!summary.panelSize &&
      `Genes of the union were eliminated recursively by their impurity importance. The panel (${counted(summary.panelSize, 'gene')}) ` +
        `had the smallest size, up to ${plan.maxPanelGenes}, whose accuracy in 5 folds of the training samples was within one standard ` +
        'error of the best, or failing that the most accurate size; the elimination was repeated in each of those folds.',
    ...describeForests(plan, summary),
  ];
}
