import type { Bicluster } from '../biclustering/Bicluster.js';

const MOST_SHARED = 2 / 3;

/** Whether more than two thirds of `inner`'s cells are also `outer`'s. */
export function liesIn(inner: Bicluster, outer: Bicluster): boolean {
  const conditionShare = shareIn(inner.conditions, outer.conditions);
  return conditionShare > MOST_SHARED && conditionShare * shareIn(inner.genes, outer.genes) > MOST_SHARED;
}

function shareIn(items: readonly number[], others: readonly number[]): number {
  return sharedPlaces(items, others).length / items.length;
}

/** The places among `items` of those that are among `others`; both ascend. */
export function sharedPlaces(items: readonly number[], others: readonly number[]): number[] {
  const places: number[] = [];
  for (let place = 0, at = 0; place < items.length; place++) {
    while (at < others.length && others[at] < items[place]) at++;
    if (at < others.length && others[at] === items[place]) places.push(place);
  }
  return places;
}
