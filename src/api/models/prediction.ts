import type { PredictionSummary } from '../../analyses/prediction/prediction.js';
import type { SamplePrediction } from '../../generated/prisma/client.js';
import type { Result } from './core.js';

export type CarriedForestModel = Result<PredictionSummary>;
/** Its run is the forest's. */
export type ForestCoverageModel = Result<PredictionSummary['coverage']>;
export type SamplePredictionModel = SamplePrediction;
