import { createMatrix, type DenseMatrix } from '../DenseMatrix.js';
import type { BinnedGenes } from './BinnedGenes.js';
import { type Forest, LEAF } from './Forest.js';

/** Samples × classes: the class shares of the leaf that a sample reaches, averaged over the trees. */
export function predictProbabilities(
  { trees, classCount }: Forest,
  { bins, sampleCount }: Pick<BinnedGenes, 'bins' | 'sampleCount'>,
  samples: readonly number[],
): DenseMatrix {
  const result = createMatrix(samples.length, classCount);
  for (const { gene, threshold, left, right, probabilities } of trees) {
    for (let row = 0; row < samples.length; row++) {
      let node = 0;
      while (gene[node] !== LEAF) {
        node = bins[gene[node] * sampleCount + samples[row]] <= threshold[node] ? left[node] : right[node];
      }
      for (let label = 0; label < classCount; label++) {
        result.values[row * classCount + label] += probabilities[node * classCount + label];
      }
    }
  }
  for (let cell = 0; cell < result.values.length; cell++) result.values[cell] /= trees.length;
  return result;
}
