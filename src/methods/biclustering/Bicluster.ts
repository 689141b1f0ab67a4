/** The fewest genes, and the fewest conditions, of a bicluster that the search accepts. */
export const MINIMUM_SIDE = 4;

/** Matrix rows and columns, each ascending: the set bits of the paper's bit string. */
export interface Bicluster {
  readonly genes: number[];
  readonly conditions: number[];
}

export function isSameBicluster(first: Bicluster, second: Bicluster): boolean {
  return isSameList(first.genes, second.genes) && isSameList(first.conditions, second.conditions);
}

function isSameList(first: readonly number[], second: readonly number[]): boolean {
  return first.length === second.length && first.every((item, index) => item === second[index]);
}
