import type { ComponentType } from 'react';
import type { Analysis } from '../generated/operations.js';
import { BiclusteringView } from './biclustering/BiclusteringView.js';
import { ComparisonView } from './comparison/ComparisonView.js';
import { DifferentialView } from './differential/DifferentialView.js';
import { EnrichmentView } from './enrichment/EnrichmentView.js';
import { ClassificationView } from './forest/ClassificationView.js';
import { PreclusteringView } from './preclustering/PreclusteringView.js';
import { PredictionView } from './prediction/PredictionView.js';
import { QualityView } from './quality/QualityView.js';
import { ReleasesView } from './releases/ReleasesView.js';
import { MatchingView } from './replication/MatchingView.js';
import { ReplicationView } from './replication/ReplicationView.js';
import { SelectionView } from './selection/SelectionView.js';

export const RESULT_VIEWS: Record<Analysis, ComponentType> = {
  QUALITY: QualityView,
  DIFFERENTIAL_EXPRESSION: DifferentialView,
  ENRICHMENT: EnrichmentView,
  PRECLUSTERING: PreclusteringView,
  BICLUSTERING: BiclusteringView,
  CLASSIFICATION: ClassificationView,
  GENE_SELECTION: SelectionView,
  PREDICTION: PredictionView,
  COMPARISON: ComparisonView,
  REPLICATION: ReplicationView,
  MATCHING: MatchingView,
  RELEASE_COMPARISON: ReleasesView,
};
