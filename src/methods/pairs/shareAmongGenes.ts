import type { GenePair } from './chooseGenePairs.js';

/**
 * Gives each gene half of what each of its pairs is credited with, so that the total stays the same. `credits` holds
 * as many values for each pair, and the answer has that many for each gene.
 */
export function shareAmongGenes(pairs: readonly GenePair[], credits: ArrayLike<number>): Map<number, number[]> {
  const width = credits.length / pairs.length;
  const shares = new Map<number, number[]>();
  pairs.forEach((pair, index) => {
    for (const gene of pair) {
      const own = shares.get(gene) ?? new Array<number>(width).fill(0);
      for (let place = 0; place < width; place++) own[place] += credits[index * width + place] / 2;
      shares.set(gene, own);
    }
  });
  return shares;
}
