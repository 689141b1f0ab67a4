import { prediction, type PredictionSummary } from '../../analyses/prediction/prediction.js';
import { samplePredictionList } from '../../analyses/prediction/samplePredictionList.js';
import type { Resolvers } from '../../generated/graphql.js';
import { analysisQuery, resultId, summaryResult } from './fields.js';

export const predictionResolvers: Resolvers = {
  Query: { prediction: analysisQuery(prediction) },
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
