import { indexes, sum } from '../../base/collections.js';

/**
 * The leaves of the average-linkage tree of some items, so that similar ones stand together. Two branches are joined at
 * their most similar ends.
 */
export function orderBySimilarity(count: number, similarity: (first: number, second: number) => number): number[] {
  let branches = indexes(count).map((item) => [item]);
  const between = (a: number[], b: number[]): number =>
    sum(a.flatMap((first) => b.map((second) => similarity(first, second)))) / (a.length * b.length);
  const best = <Item>(items: Item[], valueOf: (item: Item) => number): Item =>
    items
      .map((item) => ({ item, value: valueOf(item) }))
      .reduce((most, other) => (other.value > most.value ? other : most)).item;
  while (branches.length > 1) {
    const pairs = branches.flatMap((a, index) => branches.slice(index + 1).map((b) => [a, b]));
    const [a, b] = best(pairs, (pair) => between(pair[0], pair[1]));
    const turns = [a, a.toReversed()].flatMap((left) => [b, b.toReversed()].map((right) => [left, right]));
    const joined = best(turns, ([left, right]) => similarity(left.at(-1)!, right[0])).flat();
    branches = branches.flatMap((branch) => (branch === b ? [] : [branch === a ? joined : branch]));
  }
  return branches[0] ?? [];
}
