import { type DenseMatrix, rowOf } from '../../methods/DenseMatrix.js';
import { type PrincipalComponents, principalComponents } from '../../methods/principalComponents.js';

const STORED_COMPONENTS = 5;

export interface PcaSummary {
  explainedVariance: number[];
  loadings: { column: string; values: number[] }[];
}

export function firstComponents(x: DenseMatrix): PrincipalComponents | null {
  return principalComponents(x, { components: STORED_COMPONENTS });
}

export function scoresOf(pca: PrincipalComponents | null, row: number): number[] {
  return pca ? [...rowOf(pca.scores, row)] : [];
}

/** Keeps the loadings of the named columns. */
export function summarizePca(pca: PrincipalComponents | null, columns: readonly string[]): PcaSummary | null {
  if (!pca) return null;
  const loadings = columns.map((column, index) => ({ column, values: [...rowOf(pca.loadings, index)] }));
  return { explainedVariance: pca.explainedVariance, loadings };
}
