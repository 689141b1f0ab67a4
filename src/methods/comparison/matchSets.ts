import { groupBy, sum } from '../../base/collections.js';
import { benjaminiHochberg } from '../statistics/benjaminiHochberg.js';
import { jaccard, overlapLog10P } from './measureOverlap.js';

export interface PooledSet<Gene> {
  genes: ReadonlySet<Gene>;
  /** What it was chosen from. Sets with the same pool share the object. */
  pool: ReadonlySet<Gene>;
}

export interface SetMatch {
  /** Indexes of sets. */
  first: number;
  second: number;
  firstCount: number;
  secondCount: number;
  sharedCount: number;
  jaccard: number;
  mutual: boolean;
  log10P: number;
  /** q itself, not its logarithm. */
  adjusted: number;
}

type Overlap = Omit<SetMatch, 'mutual' | 'log10P' | 'adjusted'>;

function indexByGene<Gene, Holder>(holders: Iterable<[Holder, Iterable<Gene>]>): Map<Gene, Holder[]> {
  const holdersOf = new Map<Gene, Holder[]>();
  for (const [holder, genes] of holders) {
    for (const gene of genes) (holdersOf.get(gene) ?? holdersOf.set(gene, []).get(gene)!).push(holder);
  }
  return holdersOf;
}

function countIn<Gene>(genes: Iterable<Gene>, others: ReadonlySet<Gene>): number {
  let count = 0;
  for (const gene of genes) if (others.has(gene)) count++;
  return count;
}

/** For each of the first sets that overlaps any of the second, the one of the highest Jaccard index. */
function bestOverlaps<Gene>(firstSets: readonly PooledSet<Gene>[], secondSets: readonly PooledSet<Gene>[]): Overlap[] {
  const setsOf = indexByGene(secondSets.map(({ genes }, index): [number, Iterable<Gene>] => [index, genes]));
  const shared = new Int32Array(secondSets.length);
  return firstSets.flatMap(({ genes }, first) => {
    const touched: number[] = [];
    for (const gene of genes) for (const set of setsOf.get(gene) ?? []) if (shared[set]++ === 0) touched.push(set);
    let best: Overlap | undefined;
    for (const second of touched.sort((a, b) => a - b)) {
      const counts = {
        firstCount: genes.size,
        secondCount: secondSets[second].genes.size,
        sharedCount: shared[second],
      };
      if (jaccard(counts) > (best?.jaccard ?? 0)) best = { first, second, ...counts, jaccard: jaccard(counts) };
      shared[second] = 0;
    }
    return best ?? [];
  });
}

/** Within what both pools hold, so that two parts of one GO class do not match merely for being parts of it. */
function testOverlap<Gene>(first: PooledSet<Gene>, second: PooledSet<Gene>, sharedCount: number): number {
  const [smaller, larger] = [first.pool, second.pool].sort((a, b) => a.size - b.size);
  return overlapLog10P({
    universeSize: countIn(smaller, larger),
    firstCount: countIn(first.genes, second.pool),
    secondCount: countIn(second.genes, first.pool),
    sharedCount,
  });
}

/**
 * Matches each of the first sets with the most similar of the second. A match's hypergeometric p is multiplied by the
 * number of sets that could have overlapped it (Bonferroni), and then adjusted over all the first sets.
 */
export function matchSets<Gene>(
  firstSets: readonly PooledSet<Gene>[],
  secondSets: readonly PooledSet<Gene>[],
): SetMatch[] {
  const overlaps = bestOverlaps(firstSets, secondSets);
  const bestOfSecond = new Map(bestOverlaps(secondSets, firstSets).map(({ first, jaccard }) => [first, jaccard]));
  const setsOfPool = groupBy(secondSets, ({ pool }) => pool);
  const poolsOf = indexByGene([...setsOfPool].map(([pool, sets]): [PooledSet<Gene>[], Iterable<Gene>] => [sets, pool]));
  const log10P = overlaps.map(({ first, second, sharedCount }) => {
    const pools = new Set([...firstSets[first].genes].flatMap((gene) => poolsOf.get(gene) ?? []));
    const candidates = sum([...pools].map(({ length }) => length));
    return Math.min(0, testOverlap(firstSets[first], secondSets[second], sharedCount) + Math.log10(candidates));
  });
  const log10Q = benjaminiHochberg(firstSets.map((_, index) => log10P[index] ?? 0));
  return overlaps.map((overlap, index) => ({
    ...overlap,
    mutual: overlap.jaccard === bestOfSecond.get(overlap.second),
    log10P: log10P[index],
    adjusted: 10 ** log10Q[index],
  }));
}
