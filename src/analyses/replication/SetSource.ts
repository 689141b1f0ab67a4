import { OntomicsError } from '../../base/OntomicsError.js';
import { keyOf } from '../../base/publicIds.js';
import { requireInput } from '../../base/requireInput.js';
import { inWords, quote } from '../../base/wording.js';
import type { AnnotationSet } from '../../generated/prisma/client.js';
import type { Database } from '../../store/Store.js';
import { findGeneSet } from '../common/geneSets.js';

/** The biclusters or subclasses of a run, or one of them. */
export interface SetSource {
  runId: number;
  type: 'Bicluster' | 'Subclass';
  /** Null for all. */
  position: number | null;
}

const SET_TYPES: Partial<Record<string, SetSource['type']>> = { BICLUSTERING: 'Bicluster', PRECLUSTERING: 'Subclass' };

/** What the id in an input's field stands for, and the annotation set of its run. The run need not have finished. */
export async function requireSetSource(
  db: Database,
  field: string,
  id: string,
): Promise<{ source: SetSource; annotationSet: AnnotationSet | null }> {
  const set = await findGeneSet(db, id);
  const key = set ? [set.runId] : keyOf('run', id);
  const run =
    key?.length === 1 && (await db.run.findUnique({ where: { id: key[0] }, include: { annotationSet: true } }));
  if (!run) throw new OntomicsError('NOT_FOUND', `\`${field}\`: ${quote(id)} is no stored run, bicluster or subclass.`);
  const type = SET_TYPES[run.analysis];
  requireInput(
    type,
    `\`${field}\` is from a run of ${inWords(run.analysis)}, which has neither biclusters nor subclasses.`,
  );
  return { source: { runId: run.id, type, position: set?.position ?? null }, annotationSet: run.annotationSet };
}

export function setsInWords({ type }: SetSource): [singular: string, plural: string] {
  return type === 'Bicluster' ? ['bicluster', 'biclusters'] : ['subclass', 'subclasses'];
}
