/** Orders text by its code units, which is the same in every locale. */
export function compareText(first: string, second: string): number {
  return first < second ? -1 : first > second ? 1 : 0;
}

/** The canonical form of a list whose order and repeats mean nothing. */
export function sortedSet(texts: Iterable<string>): string[] {
  return [...new Set(texts)].sort();
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** 0 … count − 1. */
export function indexes(count: number): number[] {
  // Several times as fast as `Array.from`.
  const list = [];
  for (let index = 0; index < count; index++) list.push(index);
  return list;
}

export function zeros(count: number): number[] {
  const list = [];
  for (let index = 0; index < count; index++) list.push(0);
  return list;
}

/** Each item's index. */
export function indexOfEach<Item>(items: readonly Item[]): Map<Item, number> {
  const indexOf = new Map<Item, number>();
  items.forEach((item, index) => indexOf.set(item, index));
  return indexOf;
}

export function pick<Item>(items: ArrayLike<Item>, positions: readonly number[]): Item[] {
  return positions.map((position) => items[position]);
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** At most so many of the items, spread over the whole list. */
export function evenlySpaced<Item>(items: readonly Item[], most: number): Item[] {
  const count = Math.min(items.length, most);
  return indexes(count).map((index) => items[Math.floor((index * items.length) / count)]);
}

/** Consecutive runs of `size` items; the last may be shorter. */
export function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  const runs: Item[][] = [];
  for (let start = 0; start < items.length; start += size) runs.push(items.slice(start, start + size));
  return runs;
}
