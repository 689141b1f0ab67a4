import { LRUCache } from 'lru-cache';

/** For each process, by rough estimates. The human annotations take about 25 MB, and a large dataset's rows 20 MB. */
const MOST_BYTES = 128 * 2 ** 20;

const kept = new LRUCache<string, object>({ maxSize: MOST_BYTES });

/** A stored thing that never changes. Its time tells it from another that a restored backup gave the same id. */
export type Immutable = { id: number; createdAt: Date };

export const identityOf = (thing: Immutable | null): unknown => thing && [thing.id, thing.createdAt];

/** What `load` gives, from memory if it was lately asked for under the same key. Callers must not change it. */
export async function keptReady<Value extends object>(
  key: unknown[],
  load: () => Promise<Value>,
  bytesOf: (value: Value) => number,
): Promise<Value> {
  const text = JSON.stringify(key);
  const known = kept.get(text) as Value | undefined;
  if (known) return known;
  const value = await load();
  kept.set(text, value, { size: 1 + bytesOf(value) });
  return value;
}
