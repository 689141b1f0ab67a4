import type { Resolvers } from '../../generated/graphql.js';
import type { Result } from '../../resolving/Context.js';
import { resultId, summaryResult } from '../../resolving/fields.js';
import type { PredictionSummary } from './prediction.js';
import { samplePredictionList } from './samplePredictionList.js';

export type CarriedForestModel = Result<PredictionSummary>;
/** Its run is the forest's. */
export type ForestCoverageModel = Result<PredictionSummary['coverage']>;

export const resolvers: Resolvers = {
  PredictionRun: { result: summaryResult<PredictionSummary> },
  CarriedForest: {
    id: resultId,
    classification: ({ forest }, _, { batches }) =>
      batches.row('Classification', { runId: forest.runId, position: forest.classification }),
    coverage: ({ coverage, forest }) => ({ ...coverage, runId: forest.runId }),
    predictions: ({ runId }, args, context) => context.connection(samplePredictionList(args), [runId], args),
  },
  ForestCoverage: {
    missingRows: ({ runId, missing }, _, { batches }) =>
      missing.map((position) => batches.row('ResultRow', { runId, position })),
  },
  SamplePrediction: {
    sample: async ({ runId, sample }, _, context) => (await context.samples(runId, [sample]))[0],
  },
};
