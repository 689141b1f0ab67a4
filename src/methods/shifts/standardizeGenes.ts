import { sum } from '../../base/collections.js';
import { normalScore } from '../comparison/normalScore.js';
import { createMatrix, type DenseMatrix } from '../DenseMatrix.js';
import { gaussLegendre } from '../explanation/gaussLegendre.js';
import { variancePrior } from '../linearModel/variancePrior.js';
import type { SplitGene } from './splitGene.js';

/** The share of its degrees of freedom that a variance keeps when its largest square is left out, as limma takes it. */
const TRIMMED_DF_SHARE = 0.92;
const QUADRATURE_POINTS = 128;

/** Each gene's effect and noise in its own standard deviations. Column 0 is the effect. */
export interface StandardizedGenes extends DenseMatrix {
  df: number;
}

function sumOfSquares(values: readonly number[]): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index] * values[index];
  return total;
}

/** E max z² over so many standard normal z. */
function expectedLargestSquare(count: number): number {
  const { points, weights } = gaussLegendre(QUADRATURE_POINTS);
  return sum(
    points.map((u, point) => weights[point] * count * u ** (count - 1) * normalScore(Math.log10((1 - u) / 2)) ** 2),
  );
}

/**
 * Scales each gene as limma's `fry` does. The variance treats the effect like any coordinate of the noise, so that it
 * cannot favour either; it leaves out the largest of them, and is shrunk toward that of all genes. Plain residuals are
 * no independent coordinates, so none of them is left out.
 */
export function standardizeGenes(genes: readonly SplitGene[], { trend }: { trend: boolean }): StandardizedGenes {
  const [{ df, noise }] = genes;
  const squares = genes.map((gene) => sumOfSquares(gene.noise));
  const prior = variancePrior(
    genes.map(({ mean }, gene) => ({ mean, residualDf: df, residualVariance: squares[gene] / df })),
    { trend },
  );
  const isTrimmed = noise.length === df;
  const divisor = df + 1 - (isTrimmed ? expectedLargestSquare(df + 1) : 0);
  const ownShare = (TRIMMED_DF_SHARE * df) / (TRIMMED_DF_SHARE * df + prior.df);
  const matrix = createMatrix(genes.length, 1 + noise.length);
  genes.forEach(({ effect, noise: coordinates, mean }, gene) => {
    let largest = isTrimmed ? effect * effect : 0;
    for (let index = 0; isTrimmed && index < df; index++)
      largest = Math.max(largest, coordinates[index] * coordinates[index]);
    const variance =
      (ownShare * (effect ** 2 + squares[gene] - largest)) / divisor + (1 - ownShare) * prior.varianceAt(mean);
    const scale = variance > 0 ? 1 / Math.sqrt(variance) : 0;
    const start = gene * matrix.columns;
    matrix.values[start] = effect * scale;
    for (let index = 0; index < coordinates.length; index++)
      matrix.values[start + 1 + index] = coordinates[index] * scale;
  });
  return { ...matrix, df };
}
