import { rowOf } from '../../src/methods/DenseMatrix.js';
import { allocateBins } from '../../src/methods/forest/BinnedGenes.js';
import { createBinner } from '../../src/methods/forest/createBinner.js';

/** Bins a whole matrix, each row into the slot of its number. */
export function binGenes(matrix, trainingSamples) {
  const binned = allocateBins(matrix.rows, matrix.columns);
  const binGene = createBinner(binned, trainingSamples);
  for (let gene = 0; gene < matrix.rows; gene++) binGene(gene, rowOf(matrix, gene));
  return binned;
}
