import type { Analysis } from '../../runs/Analysis.js';

export const COMPARISON_ANALYSES: readonly Analysis<never, unknown>[] = [];
