import { requireInput } from '../../base/requireInput.js';
import { listed } from '../../base/wording.js';
import type { AnnotationSet, Dataset } from '../../generated/prisma/client.js';
import type { Database } from '../../store/Store.js';
import { plainlyFit, refuseMisfit } from '../genes/describeMisfit.js';
import type { MatrixPlan } from './MatrixPlan.js';
import { resolveFilter, resolveRows } from './resolveRows.js';

const QUICK_LOOK_ROWS = 200;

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
  if (annotationSet) refuseMisfit(annotationSet, rows, { name: dataset.name, hasProbeMap: !!dataset.probeMapDigest });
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
