import { OntomicsError } from '../../base/OntomicsError.js';
import { keyOf } from '../../base/publicIds.js';
import { requireInput } from '../../base/requireInput.js';
import { inWords, quote } from '../../base/wording.js';
import { type Columns, named, setId } from '../../downloads/columns.js';
import type { AnnotationSet } from '../../generated/prisma/client.js';
import type { Sql } from '../../store/pagedList.js';
import type { Database } from '../../store/Store.js';
import { findGeneSet, GENE_SET_KINDS, GENE_SET_TYPES, type GeneSetType } from '../common/publicGeneSets.js';

/** The biclusters, subclasses or panel of a run, or one of them. */
export interface SetSource {
  runId: number;
  type: GeneSetType;
  /** Null for all. */
  position: number | null;
}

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
  if (!run)
    throw new OntomicsError('NOT_FOUND', `\`${field}\`: ${quote(id)} is no stored run, bicluster, subclass or panel.`);
  const type =
    set?.type ??
    GENE_SET_TYPES.find((other) => GENE_SET_KINDS[other].analysis === run.analysis && GENE_SET_KINDS[other].name);
  requireInput(
    type && GENE_SET_KINDS[type].name,
    set
      ? `\`${field}\` is a subset, whose genes do not move as one. Give its run's panel.`
      : `\`${field}\` is from a run of ${inWords(run.analysis)}, which has neither biclusters nor subclasses.`,
  );
  return { source: { runId: run.id, type, position: set?.position ?? null }, annotationSet: run.annotationSet };
}

export function setsInWords({ type }: SetSource): [singular: string, plural: string] {
  return GENE_SET_KINDS[type].words;
}

/** A set of the source in a file: its public id, and what people call it. */
export function foundSetColumns(heading: string, { type, runId }: SetSource, position: Sql): Columns[] {
  const { id, name } = GENE_SET_KINDS[type];
  return named({ [heading]: setId(id, runId, position), [`${heading}Name`]: name!(runId, position) });
}
