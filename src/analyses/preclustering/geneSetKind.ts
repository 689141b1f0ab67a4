import { pick } from '../../base/collections.js';
import { sql } from '../../store/pagedList.js';
import type { GeneSetKind } from '../common/GeneSetKind.js';
import type { PreclusteringPlan } from './PreclusteringPlan.js';

export const kind: GeneSetKind = {
  id: 'subclass',
  analysis: 'PRECLUSTERING',
  words: ['subclass', 'subclasses'],
  name: (runId, position) => sql`(
    SELECT concat(term.accession, '.', part.number, ' ', term.name)
    FROM "Subclass" part JOIN "GeneClass" c ON c."runId" = part."runId" AND c.position = part."classPosition"
    JOIN "Term" term ON term.id = c."termId"
    WHERE part."runId" = ${runId} AND part.position = ${position})`,
  // Profiles over samples, rather than over levels, are found without labels.
  choiceOf: (_, { matrix, levels, attributes }: PreclusteringPlan) =>
    levels && {
      datasetId: matrix.datasetId,
      annotationSetId: matrix.annotationSetId,
      samples: pick(matrix.samples, levels.flat(2)),
      attribute: attributes[0],
      labelOf: levels.flatMap((cells, level) => cells.flat().map(() => level)),
      repeatable: null,
    },
};
