import type { Bicluster } from '../biclustering/Bicluster.js';

const MOST_SHARED = 2 / 3;

/** Whether more than two thirds of `inner`'s cells are also `outer`'s. */
export function liesIn(inner: Bicluster, outer: Bicluster): boolean {
  const conditionShare = shareIn(inner.conditions, outer.conditions);
  return conditionShare > MOST_SHARED && conditionShare * shareIn(inner.genes, outer.genes) > MOST_SHARED;
}

/** The share of `items` that are among `others`; both ascend. */
function shareIn(items: readonly number[], others: readonly number[]): number {
  let shared = 0;
  let at = 0;
  for (const item of items) {
    while (at < others.length && others[at] < item) at++;
    if (others[at] === item) shared++;
  }
  return shared / items.length;
}
