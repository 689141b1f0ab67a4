import type { Analyses } from './AnalysisDescription.js';
import { biclustering } from './biclustering/description.js';
import { classification } from './classification/description.js';
import { comparison } from './comparison/description.js';
import { differentialExpression } from './differentialExpression/description.js';
import { enrichment } from './enrichment/description.js';
import { geneSelection } from './geneSelection/description.js';
import { matching } from './matching/description.js';
import { preclustering } from './preclustering/description.js';
import { prediction } from './prediction/description.js';
import { quality } from './quality/description.js';
import { releaseComparison } from './releaseComparison/description.js';
import { replication } from './replication/description.js';

/** In the order in which the dashboard offers them. */
export const ANALYSES: Analyses = {
  DIFFERENTIAL_EXPRESSION: differentialExpression,
  ENRICHMENT: enrichment,
  QUALITY: quality,
  PRECLUSTERING: preclustering,
  BICLUSTERING: biclustering,
  CLASSIFICATION: classification,
  GENE_SELECTION: geneSelection,
  PREDICTION: prediction,
  COMPARISON: comparison,
  REPLICATION: replication,
  MATCHING: matching,
  RELEASE_COMPARISON: releaseComparison,
};
