import { groupBy } from '../../collections.js';
import { gather } from '../../methods/statistics/moments.js';
import type { StoredRow } from './mergeRows.js';
import type { ResolvedRow } from './resolveRows.js';

const VALUES_PER_SLAB = 4096;

/** Cuts short rows from shared slabs, since a buffer of its own costs a row more than all else that is done to it. */
function createRowAllocator(length: number): () => Float64Array {
  let slab = new Float64Array(0);
  let used = 0;
  return () => {
    if (used === slab.length) [slab, used] = [new Float64Array(length * Math.ceil(VALUES_PER_SLAB / length)), 0];
    return slab.subarray(used, (used += length));
  };
}

/**
 * The stored rows that share a key, over these samples, as soon as the last of them has been read. A row whose key is
 * null is passed over.
 */
export async function* rowsOfEachGene(
  stored: AsyncIterable<Float64Array>,
  rows: readonly ResolvedRow[],
  { keyOf, samples }: { keyOf: (row: ResolvedRow) => string | number | null; samples: readonly number[] },
): AsyncGenerator<StoredRow[]> {
  const expected = groupBy(rows, keyOf);
  const incomplete = new Map<string | number, StoredRow[]>();
  const newRow = createRowAllocator(samples.length);
  let next = 0;
  for await (const values of stored) {
    const row = rows[next++];
    const key = keyOf(row);
    if (key === null) continue;
    const { position, label, gene } = row;
    const own = [
      { labels: [label], position, gene, values: gather(values, samples, newRow()) },
      ...(incomplete.get(key) ?? []),
    ];
    if (own.length < expected.get(key)!.length) {
      incomplete.set(key, own);
    } else {
      incomplete.delete(key);
      yield own;
    }
  }
}
