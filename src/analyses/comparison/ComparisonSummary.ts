import type { ContrastPair } from './comparePairs.js';
import type { LoadedContrast } from './loadContrast.js';

export interface Contrast extends Pick<
  LoadedContrast,
  'datasetId' | 'resultsId' | 'within' | 'levels' | 'enrichmentRunId' | 'testsRunId'
> {
  number: number;
  place?: number;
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
  /** Null unless two contrasts have both tests of shifts. */
  shiftedTermCount?: number | null;
  replicatedShiftCount?: number | null;
  findings?: string[];
  notes: string[];
  emptyReason: string | null;
}
