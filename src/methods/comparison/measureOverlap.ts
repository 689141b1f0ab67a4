import { createFisherExact } from '../statistics/fisherExact.js';

export interface OverlapCounts {
  universeSize: number;
  firstCount: number;
  secondCount: number;
  sharedCount: number;
}

/** log10 of the hypergeometric chance that two random subsets of these sizes share as much. */
export function overlapLog10P({ universeSize, firstCount, secondCount, sharedCount }: OverlapCounts): number {
  return createFisherExact(universeSize, firstCount)(secondCount, sharedCount);
}

/** The index of Jaccard (1912); 0 for two empty sets. */
export function jaccard({ firstCount, secondCount, sharedCount }: Omit<OverlapCounts, 'universeSize'>): number {
  return sharedCount && sharedCount / (firstCount + secondCount - sharedCount);
}
