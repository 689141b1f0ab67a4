import type { AnnotationSet, Dataset } from '../../generated/prisma/client.js';
import { OntomicsError } from '../../OntomicsError.js';
import { requireInput } from '../../requireInput.js';
import type { Database } from '../../store/Store.js';
import { counted, listed } from '../../wording.js';
import type { MatrixPlan } from './MatrixPlan.js';
import { resolveFilter, resolveRows } from './resolveRows.js';

const LEAST_MAPPED_SHARE = 0.1;
const QUICK_LOOK_ROWS = 200;

function likelyCause(examples: string[], dataset: Dataset | null): string {
  const mostLookLike = (pattern: RegExp): boolean =>
    examples.filter((example) => pattern.test(example)).length * 2 > examples.length;
  if (mostLookLike(/^ENS[A-Z]*T\d{6}/i)) return 'They look like transcripts; sum them to genes first.';
  if (mostLookLike(/^ENS/i)) {
    return 'They look like Ensembl genes of another organism, or else the annotations were imported without gene_info.';
  }
  if (mostLookLike(/_[as]t$|^ILMN_|^A_\d+_P|^\d{7,8}$/i) && !dataset?.probeMapDigest) {
    return 'They look like array probes; import the dataset with a probe map.';
  }
  return 'They may be of another organism, or the annotations may have been imported without gene_info.';
}

/** The error for names of which too few are genes of the annotation set. */
export function tooFewGenes(
  annotationSet: AnnotationSet,
  { mapped, unmapped, dataset }: { mapped: number; unmapped: string[]; dataset: Dataset | null },
): OntomicsError {
  const names = counted(mapped + unmapped.length, dataset ? 'row' : 'name') + (dataset ? ` of "${dataset.name}"` : '');
  return new OntomicsError(
    'UNMAPPED_GENES',
    `Only ${mapped} of ${names} resolve to genes of "${annotationSet.name}" (taxon ${annotationSet.taxon}). ` +
      `Unknown are ${listed(unmapped, 5)}. ${likelyCause(unmapped, dataset)}`,
  );
}

/** Few is under a tenth of the names, unless those are most of a small annotation set. */
export function areTooFew(annotationSet: AnnotationSet, mapped: number, total: number): boolean {
  return mapped < LEAST_MAPPED_SHARE * total && mapped < annotationSet.geneCount / 2;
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
    if (some.filter((row) => row.gene).length > 2 * LEAST_MAPPED_SHARE * some.length) return;
  }
  const rows = await resolveRows(db, plan);
  const unmapped = rows.filter((row) => !row.gene).map((row) => row.identifier || row.label);
  const mapped = rows.length - unmapped.length;
  if (annotationSet && areTooFew(annotationSet, mapped, rows.length)) {
    throw tooFewGenes(annotationSet, { mapped, unmapped, dataset });
  }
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
