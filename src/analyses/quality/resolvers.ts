import type { Resolvers } from '../../generated/graphql.js';
import type { Result } from '../../resolving/Context.js';
import { positionedId, resultId, summaryResult } from '../../resolving/fields.js';
import { fromJson } from '../../store/Store.js';
import type { QualitySummary } from './quality.js';
import { sampleQualityList } from './sampleQualityList.js';

export type QualityModel = Result<QualitySummary>;

export const resolvers: Resolvers = {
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
