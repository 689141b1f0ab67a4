import { quality, type QualitySummary } from '../../analyses/quality/quality.js';
import { sampleQualityList } from '../../analyses/quality/sampleQualityList.js';
import type { Resolvers } from '../../generated/graphql.js';
import { fromJson } from '../../store/Store.js';
import { analysisQuery, positionedId, resultId, summaryResult } from './fields.js';

export const qualityResolvers: Resolvers = {
  Query: { quality: analysisQuery(quality) },
  QualityRun: { result: summaryResult<QualitySummary> },
  Quality: {
    id: resultId,
    samples: ({ runId }, args, context) => context.connection(sampleQualityList(args), [runId], args),
  },
  SampleQuality: {
    id: positionedId('quality'),
    sample: async ({ runId, sample }, _, context) => (await context.samples(runId, [sample]))[0],
    distribution: ({ distribution }) => fromJson(distribution),
    outlier: ({ outlierReasons }) => outlierReasons.length > 0,
  },
};
