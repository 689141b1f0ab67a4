import { type DenseMatrix, rowOf } from '../DenseMatrix.js';
import { allocateBins, type BinnedGenes } from './BinnedGenes.js';
import { createBinner } from './createBinner.js';

export type { BinnedGenes };

/** Bins a whole matrix, each row into the slot of its number. */
export function binGenes(matrix: DenseMatrix, trainingSamples: readonly number[]): BinnedGenes {
  const binned = allocateBins(matrix.rows, matrix.columns);
  const binGene = createBinner(binned, trainingSamples);
  for (let gene = 0; gene < matrix.rows; gene++) binGene(gene, rowOf(matrix, gene));
  return binned;
}
