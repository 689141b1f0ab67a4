import { createMatrix, type DenseMatrix } from '../../src/methods/DenseMatrix.js';
import type { Pattern } from '../../src/methods/patternSearch/namePattern.js';
import { Random } from '../../src/methods/Random.js';

export interface PlantingOptions {
  pattern: Pattern;
  seed: number;
  rows?: number;
  columns?: number;
  count?: number;
  /** The genes and conditions of each bicluster. */
  height?: number;
  width?: number;
  /** The deviation of the noise added to planted cells; the background's is 1. */
  noise?: number;
  /** The genes, and the conditions, that each bicluster shares with the next. */
  overlap?: number;
  /** The share of the background's cells that are missing. */
  missing?: number;
  /** The share of each bicluster's genes that are mirrored. */
  inverted?: number;
}

export interface PlantedBicluster {
  genes: number[];
  conditions: number[];
  invertedGenes: number[];
}

/**
 * Biclusters at random places in a standard normal matrix, with standard normal levels and profiles and with slopes
 * from 0.5 to 2. A gene has one level and slope and a condition one profile value, so shared cells fit both biclusters.
 */
export function plantBiclusters({
  pattern,
  seed,
  rows = 200,
  columns = 100,
  count = 3,
  height = 20,
  width = 15,
  noise = 0,
  overlap = 0,
  missing = 0,
  inverted = 0,
}: PlantingOptions): { matrix: DenseMatrix; truth: PlantedBicluster[] } {
  const random = new Random(seed);
  const draw = (length: number, next: (index: number) => number) => Array.from({ length }, (_, index) => next(index));
  const ascending = (items: number[]) => items.toSorted((first, second) => first - second);
  const matrix = createMatrix(rows, columns);
  matrix.values.set(draw(rows * columns, () => (random.uniform() < missing ? NaN : random.normal())));

  const levels = draw(rows, () => random.normal());
  const slopes = draw(rows, () => 0.5 * 4 ** random.uniform());
  const profile = draw(columns, () => random.normal());
  const geneOrder = random.shuffle(draw(rows, (gene) => gene));
  const conditionOrder = random.shuffle(draw(columns, (condition) => condition));
  const isInverted = new Set(geneOrder.filter((_, at) => Math.floor((at + 1) * inverted) > Math.floor(at * inverted)));

  const truth = draw(count, (index) => index).map((index) => ({
    genes: ascending(geneOrder.slice(index * (height - overlap)).slice(0, height)),
    conditions: ascending(conditionOrder.slice(index * (width - overlap)).slice(0, width)),
  }));
  for (const gene of new Set(truth.flatMap(({ genes }) => genes))) {
    const own = [...new Set(truth.flatMap(({ genes, conditions }) => (genes.includes(gene) ? conditions : [])))];
    const sorted = ascending(draw(own.length, () => random.normal()));
    const sign = isInverted.has(gene) ? -1 : 1;
    own
      .sort((first, second) => profile[first] - profile[second])
      .forEach((condition, rank) => {
        const value = {
          CONSTANT: levels[gene],
          SHIFTING: levels[gene] + sign * profile[condition],
          SCALING: sign * slopes[gene] * profile[condition],
          SHIFT_AND_SCALE: levels[gene] + sign * slopes[gene] * profile[condition],
          ORDER_PRESERVING: sign * sorted[rank],
        }[pattern];
        matrix.values[gene * columns + condition] = value + noise * random.normal();
      });
  }
  return {
    matrix,
    truth: truth.map((cells) => ({ ...cells, invertedGenes: cells.genes.filter((gene) => isInverted.has(gene)) })),
  };
}
