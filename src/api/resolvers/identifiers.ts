import { requireInput } from '../../base/requireInput.js';
import { counted } from '../../base/wording.js';
import { describeResolution, type Resolution, type ResolutionEntry } from '../../catalog/genes/describeResolution.js';
import { resolveNames } from '../../catalog/genes/resolveGenes.js';
import { requireAnnotationSet } from '../../catalog/lookUp.js';
import { resolveRows } from '../../catalog/matrix/resolveRows.js';
import { MAX_LIST_ENTRIES } from '../../formats/limits.js';
import type { Resolvers } from '../../generated/graphql.js';
import { requirePaging } from '../../resolving/Context.js';

export type ResolutionModel = Resolution;
export type ResolutionEntryModel = ResolutionEntry;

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
      context.budget.countScan();
      const { db } = context;
      const annotationSet = await requireAnnotationSet(db, annotations);
      const rows = await resolveRows(db, { datasetId: id, annotationSetId: annotationSet.id });
      return describeResolution(annotationSet, rows, { name, hasProbeMap: probeMapDigest !== null });
    },
  },
  DatasetPreview: {
    async resolution({ name, labels, identifiers }, { annotations }, context) {
      context.budget.countScan();
      const { db } = context;
      const annotationSet = await requireAnnotationSet(db, annotations);
      const rows = await resolveNames(db, annotationSet.id, labels, identifiers ?? labels);
      return describeResolution(annotationSet, rows, { name, hasProbeMap: identifiers !== null });
    },
  },
  Resolution: {
    entries({ entries }, { status, first, after, skip }) {
      requirePaging({ first, skip });
      const start = Number(after ?? 0) + (skip ?? 0);
      requireInput(Number.isInteger(start) && start >= 0, '`after` must be the `endCursor` of a page of this list.');
      const chosen = entries.filter((entry) => status?.includes(entry.status) ?? true);
      const nodes = chosen.slice(start, start + first);
      const end = start + nodes.length;
      const pageInfo = { hasNextPage: end < chosen.length, endCursor: nodes.length > 0 ? String(end) : null };
      return { nodes, columns: () => [chosen], totalCount: chosen.length, pageInfo };
    },
  },
  ResolutionEntry: {
    gene: ({ gene }, _, { batches }) => gene && batches.row('Gene', { id: gene.id }),
    candidates: ({ gene, candidates }, _, { batches }) =>
      gene ? [] : Promise.all(candidates.map(({ id }) => batches.row('Gene', { id }))),
  },
};
