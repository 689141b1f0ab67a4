import { type Forest, LEAF, type TrainingData } from './Forest.js';

/** Without genes, all that can be said of a sample is how common each class was in training. That is a single leaf. */
export function blindForest({ samples, classOf, classCount }: TrainingData): Forest {
  const sizes = new Float64Array(classCount);
  for (const sample of samples) sizes[classOf[sample]]++;
  const leaf = {
    gene: Int32Array.of(LEAF),
    threshold: Uint8Array.of(0),
    left: Int32Array.of(0),
    right: Int32Array.of(0),
    weight: Int32Array.of(samples.length),
    probabilities: sizes.map((size) => size / samples.length),
  };
  return { classCount, trees: [leaf] };
}
