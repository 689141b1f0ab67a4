import { deriveSeed } from '../Random.js';
import { type Design, partitionSubjects } from './partitionSubjects.js';

/** A stratified split of all samples that keeps each subject on one side and each class of several subjects on both. */
export function splitSamples(
  design: Design,
  { testFraction, seed }: { testFraction: number; seed: number },
): { training: number[]; test: number[] } {
  const samples = Array.from(design.classOf, (_, sample) => sample);
  const [training, test] = partitionSubjects(design, samples, {
    shares: [1 - testFraction, testFraction],
    seed: deriveSeed(seed, 'split'),
  });
  return { training, test };
}
