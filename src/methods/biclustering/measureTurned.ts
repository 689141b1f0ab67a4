import { indexes } from '../../base/collections.js';
import { type DenseMatrix, matrixFromRows, rowOf } from '../DenseMatrix.js';
import { gather } from '../statistics/moments.js';
import type { Bicluster } from './Bicluster.js';
import { type BiclusterMeasures, measureBicluster } from './measureBicluster.js';

/** Rows of a bicluster's cells as the pattern has them. No measure depends on a row's level, so a sign turns it. */
export function turnRows(rows: readonly ArrayLike<number>[], isInverted: readonly boolean[]): DenseMatrix {
  return matrixFromRows(rows.map((row, at) => (isInverted[at] ? Float64Array.from(row, (value) => -value) : row)));
}

/** The measures of the pattern that was found: with its inverted genes turned over. */
export function measureTurned(
  matrix: DenseMatrix,
  { genes, conditions, invertedGenes }: Bicluster & { invertedGenes: readonly number[] },
): BiclusterMeasures {
  const inverted = new Set(invertedGenes);
  const cells = turnRows(
    genes.map((gene) => gather(rowOf(matrix, gene), conditions)),
    genes.map((gene) => inverted.has(gene)),
  );
  return measureBicluster(cells, { genes: indexes(cells.rows), conditions: indexes(cells.columns) });
}
