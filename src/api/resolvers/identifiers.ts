import { OntomicsError } from '../../base/OntomicsError.js';
import { requireInput, requireRange } from '../../base/requireInput.js';
import { counted } from '../../base/wording.js';
import { describeResolution, type Resolution, type ResolutionEntry } from '../../catalog/genes/describeResolution.js';
import { resolveNames } from '../../catalog/genes/resolveGenes.js';
import { requireAnnotationSet } from '../../catalog/lookUp.js';
import { resolveRows } from '../../catalog/matrix/resolveRows.js';
import { MAX_LIST_ENTRIES } from '../../formats/limits.js';
import type { Resolvers } from '../../generated/graphql.js';
import { type Context, MAX_PAGE_SIZE } from '../../resolving/Context.js';

export type ResolutionModel = Resolution;
export type ResolutionEntryModel = ResolutionEntry;

const MAX_RESOLUTIONS = 20;
const resolutionCounts = new WeakMap<Context, number>();

/** A resolution holds all of a dataset's rows in memory, however few fields are asked of it. */
function countResolution(context: Context): void {
  const count = (resolutionCounts.get(context) ?? 0) + 1;
  resolutionCounts.set(context, count);
  if (count > MAX_RESOLUTIONS) {
    throw new OntomicsError('TOO_LARGE', `One request may resolve the rows of at most ${MAX_RESOLUTIONS} datasets.`);
  }
}

export const identifierResolvers: Resolvers = {
  Query: {
    async resolution(_, { annotations, identifiers }, { db }) {
      requireInput(identifiers.length <= MAX_LIST_ENTRIES, `Give at most ${counted(MAX_LIST_ENTRIES, 'identifier')}.`);
      const annotationSet = await requireAnnotationSet(db, annotations);
      return describeResolution(annotationSet, await resolveNames(db, annotationSet.id, identifiers), null);
    },
  },
  Dataset: {
    async resolution({ id, name, probeMapDigest }, { annotations }, context) {
      countResolution(context);
      const { db } = context;
      const annotationSet = await requireAnnotationSet(db, annotations);
      const rows = await resolveRows(db, { datasetId: id, annotationSetId: annotationSet.id });
      return describeResolution(annotationSet, rows, { name, hasProbeMap: probeMapDigest !== null });
    },
  },
  DatasetPreview: {
    async resolution({ name, labels, identifiers }, { annotations }, context) {
      countResolution(context);
      const { db } = context;
      const annotationSet = await requireAnnotationSet(db, annotations);
      const rows = await resolveNames(db, annotationSet.id, labels, identifiers ?? labels);
      return describeResolution(annotationSet, rows, { name, hasProbeMap: identifiers !== null });
    },
  },
  Resolution: {
    entries({ entries }, { status, first, after }) {
      const start = Number(after ?? 0);
      requireInput(Number.isInteger(start) && start >= 0, '`after` must be the `endCursor` of a page of this list.');
      const chosen = entries.filter((entry) => status?.includes(entry.status) ?? true);
      const nodes = chosen.slice(start, start + requireRange('first', first, 0, MAX_PAGE_SIZE));
      const end = start + nodes.length;
      const pageInfo = { hasNextPage: end < chosen.length, endCursor: nodes.length > 0 ? String(end) : null };
      return { nodes, totalCount: chosen.length, pageInfo };
    },
  },
  ResolutionEntry: {
    gene: ({ gene }, _, { batches }) => gene && batches.row('Gene', { id: gene.id }),
    candidates: ({ gene, candidates }, _, { batches }) =>
      gene ? [] : Promise.all(candidates.map(({ id }) => batches.row('Gene', { id }))),
  },
};
