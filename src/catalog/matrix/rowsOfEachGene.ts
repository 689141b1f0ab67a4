import { indexOfEach } from '../../collections.js';
import type { StoredValues } from '../../store/matrixBlocks.js';
import type { StoredRow } from './mergeRows.js';
import type { ResolvedRow } from './resolveRows.js';

const VALUES_PER_SLAB = 2 ** 16;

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
  stored: AsyncIterable<StoredValues>,
  rows: readonly ResolvedRow[],
  { keyOf, samples }: { keyOf: (row: ResolvedRow) => string | number | null; samples: readonly number[] },
): AsyncGenerator<StoredRow[]> {
  const keys = rows.map(keyOf);
  const lastOfKey = indexOfEach(keys);
  const incomplete = new Map<string | number, StoredRow[]>();
  const newRow = createRowAllocator(samples.length);
  let next = 0;
  for await (const whole of stored) {
    const { position, label, gene } = rows[next];
    const key = keys[next];
    const isLast = lastOfKey.get(key) === next++;
    if (key === null) continue;
    // A row that has to wait must not keep a slab alive.
    const values = isLast ? newRow() : new Float64Array(samples.length);
    for (let column = 0; column < samples.length; column++) values[column] = whole[samples[column]];
    const own = [{ labels: [label], position, gene, values }, ...(incomplete.get(key) ?? [])];
    if (isLast) {
      incomplete.delete(key);
      yield own;
    } else {
      incomplete.set(key, own);
    }
  }
}
