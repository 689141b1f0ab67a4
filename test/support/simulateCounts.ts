import { createMatrix, type DenseMatrix } from '../../src/methods/DenseMatrix.js';
import { Random } from '../../src/methods/Random.js';

export interface SimulatedCounts {
  /** Genes × samples. */
  counts: DenseMatrix;
  groupOf: number[];
  batchOf: number[];
  /** The truth, group 1 against group 0; 0 for a gene that does not change. */
  log2FoldChanges: number[];
}

/**
 * Negative binomial counts for two groups, in libraries of about 500 reads a gene that vary threefold in depth. A tenth
 * of the genes change 2- to 8-fold, four in five of them upward, which shifts the composition of group 1. Batch 1
 * moves every gene by its own amount, and holds a third of group 0 but two thirds of group 1.
 */
export function simulateCounts(options: { geneCount: number; perGroup: number; seed: number }): SimulatedCounts {
  const { geneCount, perGroup } = options;
  const random = new Random(options.seed);
  const groupOf = Array.from({ length: 2 * perGroup }, (_, sample) => (sample < perGroup ? 0 : 1));
  const batchOf = groupOf.map((group, sample) =>
    sample % perGroup < Math.round(((group + 1) * perGroup) / 3) ? 1 : 0,
  );
  const genes = Array.from({ length: geneCount }, () => ({
    log2Abundance: 2.5 * random.normal(),
    log2FoldChange: random.uniform() < 0.1 ? (1 + 2 * random.uniform()) * (random.uniform() < 0.8 ? 1 : -1) : 0,
    log2BatchEffect: 0.5 * random.normal(),
    dispersion: 0.06 * Math.exp(0.6 * random.normal()),
  }));

  const counts = createMatrix(geneCount, groupOf.length);
  groupOf.forEach((group, sample) => {
    const abundances = genes.map(
      (gene) => 2 ** (gene.log2Abundance + group * gene.log2FoldChange + batchOf[sample] * gene.log2BatchEffect),
    );
    const depth = 500 * geneCount * 3 ** (random.uniform() - 0.5);
    const readsPerUnit = depth / abundances.reduce((sum, abundance) => sum + abundance);
    genes.forEach(({ dispersion }, gene) => {
      const mean = abundances[gene] * readsPerUnit * dispersion * gamma(random, 1 / dispersion);
      counts.values[gene * counts.columns + sample] = poisson(random, mean);
    });
  });
  return { counts, groupOf, batchOf, log2FoldChanges: genes.map((gene) => gene.log2FoldChange) };
}

/** Marsaglia and Tsang (2000). */
function gamma(random: Random, shape: number): number {
  if (shape < 1) return gamma(random, shape + 1) * random.uniform() ** (1 / shape);
  const mode = shape - 1 / 3;
  for (;;) {
    const z = random.normal();
    const cube = (1 + z / Math.sqrt(9 * mode)) ** 3;
    if (cube > 0 && Math.log(random.uniform()) < (z * z) / 2 + mode * (1 - cube + Math.log(cube))) return mode * cube;
  }
}

/** Counts the arrivals in a period of length `mean`; a long period is first shortened by many arrivals at a time. */
export function poisson(random: Random, mean: number): number {
  let count = 0;
  let remaining = mean;
  while (remaining > 50) {
    // So few arrivals overrun the period less than once in 10,000 times.
    const arrivals = Math.floor(remaining - 4 * Math.sqrt(remaining));
    remaining -= gamma(random, arrivals);
    count += arrivals;
  }
  const limit = Math.exp(-remaining);
  for (let product = random.uniform(); product > limit; product *= random.uniform()) count++;
  return count;
}
