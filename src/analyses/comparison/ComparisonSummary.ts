import type { ContrastPair } from './comparePairs.js';
import type { LoadedContrast } from './loadContrast.js';

export interface Contrast extends Pick<LoadedContrast, 'datasetId' | 'levels' | 'enrichmentRunId' | 'testsRunId'> {
  number: number;
  independentStudy: number;
}

export interface ComparisonSummary {
  contrasts: Contrast[];
  pairs: ContrastPair[];
  independentStudyCount: number;
  geneThreshold: number;
  termThreshold: number;
  geneCount: number;
  replicatedTermCount: number;
  replicatedGeneCount: number;
  notes: string[];
  emptyReason: string | null;
}
