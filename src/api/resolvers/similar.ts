import pMap from 'p-map';
import { METHOD_VERSIONS } from '../../analyses/analyses.js';
import { describeFilters } from '../../analyses/common/describeInputs.js';
import type { DifferentialExpressionSummary } from '../../analyses/differentialExpression/DifferentialExpressionSummary.js';
import { describeEffect } from '../../analyses/groups/describeQuestion.js';
import { MOST_AGREEING_TERMS } from '../../analyses/similar/examineSimilar.js';
import { findSimilar, type Similar } from '../../analyses/similar/findSimilar.js';
import { requireRange } from '../../base/requireInput.js';
import type { DifferentialExpressionInput, GroupsInput, Resolvers } from '../../generated/graphql.js';
import type { Context } from '../../resolving/Context.js';
import { fromJson } from '../../store/Store.js';
import { planAside } from '../planning/planAside.js';
import { judge } from './runs.js';

export type SimilarContrastModel = Similar;

const MOST_SIMILAR = 100;

/** What a gene test was asked, under its dataset's present name and with its levels in their order. */
async function groupsOf({ db }: Context, runId: number): Promise<GroupsInput> {
  const { input } = await db.runRecord.findUniqueOrThrow({ where: { runId }, select: { input: true } });
  const { name } = await db.dataset.findFirstOrThrow({ where: { runs: { some: { id: runId } } } });
  const { groups } = fromJson<DifferentialExpressionInput>(input);
  return { ...groups, matrix: { ...groups.matrix, dataset: name } };
}

/** From one gene test to the rest of the store. */
export const similarResolvers: Resolvers = {
  DifferentialExpression: {
    similar: ({ runId }, { first, opposite }, context) =>
      context.batches.load(`similar ${first} ${opposite}`, runId, (ids) =>
        pMap(
          ids,
          (id) =>
            findSimilar(context.store, {
              runId: id,
              first: requireRange('first', first, 0, MOST_SIMILAR),
              opposite,
              methodVersions: METHOD_VERSIONS,
              isOutdated: async (other) => (await judge(context, [other]))[0],
            }),
          { concurrency: 1 },
        ),
      ),
  },
  SimilarContrast: {
    async name({ runId, datasetId, resultsId }, _, context) {
      if (runId === null) return (await context.batches.row('ImportedResults', { id: resultsId! })).name;
      const [{ name }, { matrix }, { design }] = await Promise.all([
        context.batches.row('Dataset', { id: datasetId! }),
        groupsOf(context, runId),
        context.summary<DifferentialExpressionSummary>(runId),
      ]);
      return `${[name, ...describeFilters(matrix.samples!)].join(', ')}: ${describeEffect(design.groups)}`;
    },
    sharedSampleCount: (similar, _, { batches, store }) =>
      similar.datasetId === null
        ? null
        : batches.load('shared samples', similar, (all) =>
            planAside(store, 'countSharedSamples', all, { isBrief: false }),
          ),
    async agreeingTerms(similar, { first }, { batches, store }) {
      requireRange('first', first, 0, MOST_AGREEING_TERMS);
      if (similar.origin.annotationSetId === null) return [];
      const terms = await batches.load(`agreeing terms ${similar.origin.id}`, similar, (all) =>
        planAside(store, 'findAgreeingTerms', all, { isBrief: false }),
      );
      return terms.slice(0, first);
    },
    async comparisonInput({ origin, runId, resultsId }, _, context) {
      if (origin.annotationSetId === null) return null;
      const { batches } = context;
      return {
        contrasts: await Promise.all(
          [origin.runId!, ...(runId === null ? [] : [runId])].map((id) => groupsOf(context, id)),
        ),
        results: resultsId === null ? [] : [(await batches.row('ImportedResults', { id: resultsId })).name],
        annotations: (await batches.row('AnnotationSet', { id: origin.annotationSetId })).name,
      };
    },
  },
};
