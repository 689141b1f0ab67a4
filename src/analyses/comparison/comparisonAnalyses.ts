import type { Analysis } from '../../runs/Analysis.js';
import { comparison } from './comparison.js';

export const COMPARISON_ANALYSES: readonly Analysis<never, unknown>[] = [comparison];
