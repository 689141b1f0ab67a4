import { correlation } from '../comparison/correlation.js';

/** Of the smaller one's genes. */
const LEAST_SHARED = 0.5;
const LEAST_CORRELATION = 0.9;

export interface FoldableSubclass {
  genes: readonly number[];
  meanProfile: Float64Array;
}

/**
 * Related terms share genes, so one response shows as many subclasses. For each subclass, given best first: the index of
 * the first leader whose genes and profile it repeats, or null if it is a leader itself.
 */
export function foldSubclasses(subclasses: readonly FoldableSubclass[]): (number | null)[] {
  const leadersOfGene = new Map<number, number[]>();
  return subclasses.map(({ genes, meanProfile }, index) => {
    const sharedWith = new Map<number, number>();
    for (const leader of genes.flatMap((gene) => leadersOfGene.get(gene) ?? [])) {
      sharedWith.set(leader, (sharedWith.get(leader) ?? 0) + 1);
    }
    const repeats = (leader: number): boolean =>
      sharedWith.get(leader)! >= LEAST_SHARED * Math.min(genes.length, subclasses[leader].genes.length) &&
      (correlation(meanProfile, subclasses[leader].meanProfile) ?? 0) >= LEAST_CORRELATION;
    const leader = [...sharedWith.keys()].sort((first, second) => first - second).find(repeats);
    if (leader !== undefined) return leader;
    for (const gene of genes) leadersOfGene.set(gene, [...(leadersOfGene.get(gene) ?? []), index]);
    return null;
  });
}
