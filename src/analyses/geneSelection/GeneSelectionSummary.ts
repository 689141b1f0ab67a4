import type { Venn } from '../../generated/graphql.js';
import type { ForestsSummary } from '../classification/saveForests.js';

export interface GeneSelectionSummary extends ForestsSummary {
  subsetSizes: number[];
  venn: Venn;
  enrichmentRunId: number;
  emptyReason: string | null;
  /** Version 0.1.0 stored neither of these. */
  panelSize?: number;
  findings?: string[];
}
