import type { Analysis, DividedAnalysis } from '../runs/Analysis.js';
import { methodVersionsOf } from '../runs/outdatedRuns.js';
import { biclustering } from './biclustering/biclustering.js';
import { classification } from './classification/classification.js';
import { COMPARISON_ANALYSES } from './comparison/comparisonAnalyses.js';
import { differentialExpression } from './differentialExpression/differentialExpression.js';
import { enrichment } from './enrichment/enrichment.js';
import { geneSelection } from './geneSelection/geneSelection.js';
import { preclustering } from './preclustering/preclustering.js';
import { prediction } from './prediction/prediction.js';
import { quality } from './quality/quality.js';

export const ANALYSES: readonly (Analysis<never, unknown> | DividedAnalysis<never, unknown>)[] = [
  quality,
  preclustering,
  biclustering,
  differentialExpression,
  enrichment,
  classification,
  geneSelection,
  prediction,
  ...COMPARISON_ANALYSES,
];

/** By analysis name. */
export const METHOD_VERSIONS = methodVersionsOf(ANALYSES);
