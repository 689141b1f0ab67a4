import { pick } from '../../base/collections.js';
import type { GeneSubset } from '../../generated/prisma/client.js';
import { reportedColumns } from '../classification/splits.js';
import type { GeneSetKind } from '../common/GeneSetKind.js';
import type { GeneSelectionPlan } from './GeneSelectionPlan.js';

export const kind: GeneSetKind = {
  id: 'subset',
  analysis: 'GENE_SELECTION',
  words: ['subset', 'subsets'],
  choiceOf(subset: GeneSubset, plan: GeneSelectionPlan) {
    if (subset.kind === 'ALL_GENES') return null;
    const { datasetId, annotationSetId, samples } = plan.matrix;
    const columns = reportedColumns(samples.length, plan.training.evaluation);
    return {
      datasetId,
      annotationSetId,
      samples: pick(samples, columns),
      attribute: plan.groups.attribute,
      labelOf: pick(plan.groups.groupOf, columns),
      repeatable: { plan, position: subset.position },
    };
  },
};
