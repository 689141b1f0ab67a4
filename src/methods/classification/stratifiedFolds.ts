import { deriveSeed } from '../Random.js';
import { type Design, partitionSubjects } from './partitionSubjects.js';

/** The held-out samples of each stratified fold. Subjects stay whole, so few subjects make fewer folds. */
export function stratifiedFolds(
  design: Design,
  samples: readonly number[],
  { folds, seed }: { folds: number; seed: number },
): number[][] {
  const shares = new Array<number>(folds).fill(1 / folds);
  const parts = partitionSubjects(design, samples, { shares, seed: deriveSeed(seed, 'folds') });
  return parts.filter((part) => part.length > 0);
}
