import { OntomicsError } from '../../base/OntomicsError.js';
import { requireInput } from '../../base/requireInput.js';
import { listed, quote } from '../../base/wording.js';
import type { AnnotationSet, Dataset } from '../../generated/prisma/client.js';
import type { Database } from '../../store/Store.js';
import { describeMisfit, plainlyFit } from '../genes/describeMisfit.js';
import type { MatrixPlan } from './MatrixPlan.js';
import { type ResolvedRow, resolveFilter, resolveRows } from './resolveRows.js';

const QUICK_LOOK_ROWS = 200;

interface Reading {
  dataset: Dataset;
  annotationSet: AnnotationSet;
  orthologuesId?: number;
}

/** The name of a stored table of orthologues through which the rows would resolve, if there is one. */
async function findFittingTable(
  db: Database,
  { dataset, annotationSet, orthologuesId }: Reading,
): Promise<string | null> {
  for (const { id, name } of await db.orthologues.findMany({
    where: { id: { not: orthologuesId } },
    orderBy: { id: 'desc' },
  })) {
    const plan = { datasetId: dataset.id, annotationSetId: annotationSet.id, orthologuesId: id };
    if (plainlyFit(annotationSet, await resolveRows(db, plan, Math.ceil(dataset.rowCount / QUICK_LOOK_ROWS))))
      return name;
  }
  return null;
}

/** Refuses a dataset's rows if they are not the annotation set's genes. */
export async function requireFittingRows(db: Database, rows: ResolvedRow[], reading: Reading): Promise<void> {
  const { dataset, annotationSet, orthologuesId } = reading;
  const misfit = describeMisfit(annotationSet, rows, { name: dataset.name, hasProbeMap: !!dataset.probeMapDigest });
  if (!misfit) return;
  const table = await findFittingTable(db, reading);
  const advice = table
    ? ` The stored orthologues ${quote(table)} do resolve them: name that table as \`orthologues\`.`
    : orthologuesId !== undefined &&
      ' They were read through `orthologues`, whose table must lead from their organism to that one.';
  throw new OntomicsError('UNMAPPED_GENES', misfit + (advice || ''));
}

/** Refuses a plan whose rows are not the annotation set's genes, or whose gene filters match nothing. */
export async function checkRows(
  db: Database,
  plan: MatrixPlan,
  { dataset, annotationSet }: { dataset: Dataset; annotationSet: AnnotationSet | null },
): Promise<void> {
  if (plan.geneFilters.length === 0) {
    if (!annotationSet) return;
    const some = await resolveRows(db, plan, Math.ceil(dataset.rowCount / QUICK_LOOK_ROWS));
    if (plainlyFit(annotationSet, some)) return;
  }
  const rows = await resolveRows(db, plan);
  if (annotationSet) await requireFittingRows(db, rows, { dataset, annotationSet, orthologuesId: plan.orthologuesId });
  for (const filter of plan.geneFilters) {
    const { unmatched } = await resolveFilter(db, plan.annotationSetId, filter, rows);
    const labels = rows.slice(0, 3).map((row) => row.label);
    requireInput(
      unmatched.length < filter.names.length,
      `None of the requested genes (${listed(unmatched, 3)}) is in "${dataset.name}", whose rows start with ` +
        `${listed(labels)}.${annotationSet ? '' : ' Name `annotations` to match genes by their other identifiers.'}`,
    );
  }
}
