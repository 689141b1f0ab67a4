import type { DenseMatrix } from '../DenseMatrix.js';
import { squaredDistance } from './squaredDistance.js';

/** The joining of two clusters, each named by one of its points. */
export interface Merge {
  kept: number;
  absorbed: number;
  /** The rise in the within-cluster sum of squares. */
  cost: number;
}

/** The cost of joining each two points, as a symmetric matrix. */
function costsOf(points: DenseMatrix): Float64Array {
  const { rows } = points;
  const costs = new Float64Array(rows * rows);
  for (let first = 0; first < rows; first++) {
    for (let second = 0; second < first; second++)
      costs[first * rows + second] = costs[second * rows + first] = squaredDistance(points, first, points, second) / 2;
  }
  return costs;
}

/**
 * Ward's (1963) minimum-variance hierarchy, cheapest merge first. Following chains of nearest neighbours (Murtagh
 * 1983), with the costs updated as by Lance and Williams (1967), takes n² time and memory.
 */
export function wardHierarchy(points: DenseMatrix): Merge[] {
  const { rows } = points;
  const costs = costsOf(points);
  const sizes = new Float64Array(rows).fill(1);
  const active = Array.from({ length: rows }, (_, point) => point);

  const merges: Merge[] = [];
  const chain: number[] = [];
  while (active.length > 1) {
    if (chain.length === 0) chain.push(active[0]);
    const tip = chain[chain.length - 1];
    const previous = chain.length > 1 ? chain[chain.length - 2] : -1;
    let nearest = previous;
    let cost = previous < 0 ? Infinity : costs[tip * rows + previous];
    for (const other of active) {
      if (other === tip) continue;
      const otherCost = costs[tip * rows + other];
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
    active.splice(active.indexOf(tip), 1);
    for (const other of active) {
      const size = sizes[other];
      const apart =
        (size + sizes[tip]) * costs[tip * rows + other] + (size + sizes[previous]) * costs[previous * rows + other];
      costs[previous * rows + other] = costs[other * rows + previous] =
        (apart - size * cost) / (size + sizes[tip] + sizes[previous]);
    }
    sizes[previous] += sizes[tip];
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
