import { createMatrix } from '../dist/methods/DenseMatrix.js';
import { Random } from '../dist/methods/Random.js';

/**
 * Modules whose genes are correlated in some samples; each is given as its genes and its share of the samples. Every
 * cell is standard normal, inside a module and outside.
 */
export function plantModules({
  seed,
  rows = 2000,
  columns = 2400,
  modules = [
    [40, 1 / 3],
    [80, 1 / 3],
    [40, 1 / 2],
    [60, 1 / 2],
    [40, 1],
    [80, 1],
  ],
  correlation = 0.7,
}) {
  const random = new Random(seed);
  const shuffled = (count) => random.shuffle([...Array(count).keys()]);
  const matrix = createMatrix(rows, columns);
  matrix.values.forEach((_, cell) => (matrix.values[cell] = random.normal()));
  const freeGenes = shuffled(rows);
  const truth = modules.map(([height, share]) => {
    const genes = freeGenes.splice(0, height).sort((first, second) => first - second);
    const conditions = shuffled(columns)
      .slice(0, Math.round(share * columns))
      .sort((first, second) => first - second);
    for (const condition of conditions) {
      const shared = Math.sqrt(correlation) * random.normal();
      for (const gene of genes) {
        const cell = gene * columns + condition;
        matrix.values[cell] = shared + Math.sqrt(1 - correlation) * matrix.values[cell];
      }
    }
    return { genes, conditions };
  });
  return { matrix, truth };
}
