import { pick } from '../../base/collections.js';
import type { GeneSubset } from '../../generated/prisma/client.js';
import { sql } from '../../store/pagedList.js';
import { reportedColumns } from '../classification/splits.js';
import type { GeneChoice, GeneSetKind } from '../common/GeneSetKind.js';
import type { GeneSelectionPlan } from './GeneSelectionPlan.js';

function choiceOf({ position }: { position: number }, plan: GeneSelectionPlan): GeneChoice {
  const { datasetId, annotationSetId, samples } = plan.matrix;
  const columns = reportedColumns(samples.length, plan.training.evaluation);
  return {
    datasetId,
    annotationSetId,
    samples: pick(samples, columns),
    attribute: plan.groups.attribute,
    labelOf: pick(plan.groups.groupOf, columns),
    repeatable: { plan, position },
  };
}

export const subsetKind: GeneSetKind = {
  id: 'subset',
  analysis: 'GENE_SELECTION',
  words: ['subset', 'subsets'],
  choiceOf: (subset: GeneSubset, plan: GeneSelectionPlan) =>
    subset.kind === 'ALL_GENES' ? null : choiceOf(subset, plan),
};

export const panelKind: GeneSetKind = {
  id: 'panel',
  analysis: 'GENE_SELECTION',
  words: ['panel', 'panels'],
  name: () => sql`'panel'::text`,
  choiceOf,
};
