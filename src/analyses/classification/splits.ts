import { indexes } from '../../base/collections.js';
import type { EvaluationMethod } from '../../generated/graphql.js';

export interface Evaluation {
  method: EvaluationMethod;
  reason: string;
  /** The matrix columns that each split holds out. */
  splits: { repeat: number; test: number[] }[];
}

export function trainingColumns(columnCount: number, test: readonly number[]): number[] {
  const heldOut = new Set(test);
  return indexes(columnCount).filter((column) => !heldOut.has(column));
}

/** What the reported genes and forest rest on: a holdout's training samples, or else all. */
export function reportedColumns(columnCount: number, { method, splits }: Evaluation): number[] {
  return trainingColumns(columnCount, method === 'HOLDOUT' ? splits[0].test : []);
}

/** The samples over which importance is measured: a holdout's test samples, or else all. */
export function explainedColumns(columnCount: number, { method, splits }: Evaluation): number[] {
  return method === 'HOLDOUT' ? splits[0].test : indexes(columnCount);
}

/** The numbers of the splits that learn everything anew; a holdout's one split uses the reported forests. */
export function foldsOf({ method, splits }: Evaluation): number[] {
  return method === 'HOLDOUT' ? [] : indexes(splits.length);
}
