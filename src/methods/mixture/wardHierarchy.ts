import type { DenseMatrix } from '../DenseMatrix.js';
import { squaredDistance } from './squaredDistance.js';

/** The joining of two clusters, each named by one of its points. */
export interface Merge {
  kept: number;
  absorbed: number;
  /** The rise in the within-cluster sum of squares. */
  cost: number;
}

/**
 * Ward's (1963) minimum-variance hierarchy, cheapest merge first. Following chains of nearest neighbours between
 * centroids (Murtagh 1983) takes n² time and needs no distance matrix.
 */
export function wardHierarchy(points: DenseMatrix): Merge[] {
  const { rows, columns } = points;
  const centroids = { rows, columns, values: points.values.slice() };
  const sizes = new Float64Array(rows).fill(1);
  const active = Array.from({ length: rows }, (_, point) => point);
  const costOf = (first: number, second: number): number =>
    ((sizes[first] * sizes[second]) / (sizes[first] + sizes[second])) *
    squaredDistance(centroids, first, centroids, second);

  const merges: Merge[] = [];
  const chain: number[] = [];
  while (active.length > 1) {
    if (chain.length === 0) chain.push(active[0]);
    const tip = chain[chain.length - 1];
    const previous = chain.length > 1 ? chain[chain.length - 2] : -1;
    let nearest = previous;
    let cost = previous < 0 ? Infinity : costOf(tip, previous);
    for (const other of active) {
      if (other === tip) continue;
      const otherCost = costOf(tip, other);
      if (otherCost < cost) {
        nearest = other;
        cost = otherCost;
      }
    }
    // Only through ties and rounding can the nearest lie further back on the chain; the tip then merges as it is.
    if (!chain.includes(nearest)) {
      chain.push(nearest);
      continue;
    }
    chain.length -= 2;
    const share = sizes[tip] / (sizes[tip] + sizes[previous]);
    for (let column = 0; column < columns; column++) {
      const cell = previous * columns + column;
      centroids.values[cell] += share * (centroids.values[tip * columns + column] - centroids.values[cell]);
    }
    sizes[previous] += sizes[tip];
    active.splice(active.indexOf(tip), 1);
    merges.push({ kept: previous, absorbed: tip, cost });
  }
  return merges.sort((first, second) => first.cost - second.cost);
}

/** Each point's cluster, from 0, when the hierarchy is cut into `clusters`. */
export function cutHierarchy(merges: readonly Merge[], clusters: number): Int32Array {
  const points = merges.length + 1;
  const parents = Int32Array.from({ length: points }, (_, point) => point);
  for (const { kept, absorbed } of merges.slice(0, points - clusters)) parents[absorbed] = kept;
  const roots = parents.filter((parent, point) => parent === point);
  return parents.map((root) => {
    while (parents[root] !== root) root = parents[root];
    return roots.indexOf(root);
  });
}
