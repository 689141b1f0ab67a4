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
    ...describeForests(plan, summary),
  ];
}
