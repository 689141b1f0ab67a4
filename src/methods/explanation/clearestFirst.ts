import { BIN_COUNT, type BinnedGenes } from '../forest/BinnedGenes.js';
import type { TrainingData } from '../forest/Forest.js';
import { sortedQuantile } from '../statistics/sortedQuantile.js';

/**
 * The genes by how clearly the classes differ in them: the spread of the class means, over the spread within classes
 * plus that of the median gene. Without that addition, tiny changes in flat genes would lead (Tusher et al. 2001).
 */
export function clearestFirst({ bins, levels, sampleCount }: BinnedGenes, data: TrainingData): number[] {
  const { genes, samples, classOf, classCount } = data;
  const sizes = new Float64Array(classCount);
  for (const sample of samples) sizes[classOf[sample]]++;
  const sums = new Float64Array(classCount);
  const [between, within] = [new Float64Array(genes.length), new Float64Array(genes.length)];
  genes.forEach((gene, position) => {
    sums.fill(0);
    let [total, squares, explained] = [0, 0, 0];
    for (let index = 0; index < samples.length; index++) {
      const value = levels[gene * BIN_COUNT + bins[gene * sampleCount + samples[index]]];
      sums[classOf[samples[index]]] += value;
      total += value;
      squares += value * value;
    }
    sums.forEach((sum, label) => (explained += sizes[label] && (sum * sum) / sizes[label]));
    between[position] = Math.sqrt(Math.max(0, explained - (total * total) / samples.length));
    within[position] = Math.sqrt(Math.max(0, squares - explained));
  });
  const typical = sortedQuantile(within.toSorted(), 0.5) || 1;
  return genes
    .map((gene, position) => ({ gene, clarity: between[position] / (within[position] + typical) }))
    .sort((first, second) => second.clarity - first.clarity)
    .map(({ gene }) => gene);
}
