import type { Resolvers } from '../../generated/graphql.js';
import type { Result } from '../../resolving/Context.js';
import { pagesOf } from '../common/ResultTable.js';
import type { PredictionSummary } from './prediction.js';
import { SAMPLE_PREDICTIONS } from './tables.js';

export type CarriedForestModel = Result<PredictionSummary>;
/** Its run is the forest's. */
export type ForestCoverageModel = Result<PredictionSummary['coverage']>;

export const resolvers: Resolvers = {
  CarriedForest: {
    classification: ({ forest }, _, { batches }) =>
      batches.row('Classification', { runId: forest.runId, position: forest.classification }),
    coverage: ({ coverage, forest }) => ({ ...coverage, runId: forest.runId }),
    predictions: pagesOf(SAMPLE_PREDICTIONS),
  },
  ForestCoverage: {
    missingRows: ({ runId, missing }, _, { batches }) =>
      missing.map((position) => batches.row('ResultRow', { runId, position })),
  },
};
