import type { Analysis } from '../../runs/Analysis.js';
import { matching } from '../matching/matching.js';
import { releaseComparison } from '../releaseComparison/releaseComparison.js';
import { replication } from '../replication/replication.js';
import { comparison } from './comparison.js';

export const COMPARISON_ANALYSES: readonly Analysis<never, unknown>[] = [
  comparison,
  replication,
  matching,
  releaseComparison,
];
