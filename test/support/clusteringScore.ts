interface Cells {
  readonly genes: readonly number[];
  readonly conditions: readonly number[];
}

/**
 * 1 − clustering error (Patrikainen and Meilă 2006): the cells shared under the best one-to-one matching of found and
 * true biclusters, over the cells in their union, counted with multiplicity. The time doubles with each true bicluster.
 */
export function clusteringScore(found: readonly Cells[], truth: readonly Cells[]): number {
  // The most cells that the biclusters so far share with each subset of the true ones.
  let best = new Array<number>(2 ** truth.length).fill(0);
  for (const { genes, conditions } of found) {
    const shared = truth.map((other) => countShared(genes, other.genes) * countShared(conditions, other.conditions));
    const before = best;
    best = before.map((unmatched, subset) =>
      Math.max(unmatched, ...shared.map((cells, at) => (subset & (1 << at) ? before[subset ^ (1 << at)] + cells : 0))),
    );
  }

  const union = countCells(found);
  for (const [cell, count] of countCells(truth)) union.set(cell, Math.max(count, union.get(cell) ?? 0));
  const size = [...union.values()].reduce((sum, count) => sum + count, 0);
  return size === 0 ? 1 : best[best.length - 1] / size;
}

function countShared(first: readonly number[], second: readonly number[]): number {
  const members = new Set(second);
  return first.filter((item) => members.has(item)).length;
}

function countCells(biclusters: readonly Cells[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { genes, conditions } of biclusters) {
    for (const cell of genes.flatMap((gene) => conditions.map((condition) => `${gene},${condition}`))) {
      counts.set(cell, (counts.get(cell) ?? 0) + 1);
    }
  }
  return counts;
}
