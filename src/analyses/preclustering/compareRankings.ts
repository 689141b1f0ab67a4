import { sortedSet } from '../../base/collections.js';
import { requireInput } from '../../base/requireInput.js';
import { listed } from '../../base/wording.js';
import type { RocComparison } from '../../generated/graphql.js';
import { rocCurve } from '../../methods/rocCurve.js';
import type { Database } from '../../store/Store.js';

/** A class's Mahalanobis distance, and that of its farthest subclass. */
export interface ClassDistances {
  runId: number;
  accession: string;
  unsplit: number;
  split: number;
}

export function loadDistances(db: Database, runIds: readonly number[]): Promise<ClassDistances[]> {
  return db.$queryRaw`
    SELECT c."runId", t.accession, c.mahalanobis AS unsplit, max(s.mahalanobis) AS split
    FROM "GeneClass" c
    JOIN "Term" t ON t.id = c."termId"
    JOIN "Subclass" s ON s."runId" = c."runId" AND s."classPosition" = c.position
    WHERE c."runId" = ANY(${runIds})
    GROUP BY c."runId", c.position, t.accession`;
}

/** The ROC curves of finding the reference terms with and without the split. */
export function compareRankings(classes: readonly ClassDistances[], referenceTerms: readonly string[]): RocComparison {
  const reference = new Set(referenceTerms);
  const isReference = classes.map(({ accession }) => reference.has(accession));
  requireInput(
    isReference.includes(true),
    `No class of this run is among the reference terms ${listed(referenceTerms)}.`,
  );
  requireInput(
    isReference.includes(false),
    'Every class of this run is a reference term, which leaves nothing to rank.',
  );
  const curve = (ranking: 'split' | 'unsplit'): RocComparison['split'] =>
    rocCurve(
      classes.map((distances) => distances[ranking]),
      isReference,
    );
  for (const { accession } of classes) reference.delete(accession);
  return { split: curve('split'), unsplit: curve('unsplit'), absentTerms: sortedSet(reference) };
}
