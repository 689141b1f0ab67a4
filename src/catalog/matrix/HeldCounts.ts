import { sharedBuffer } from '../../methods/sharedMemory.js';
import type { StoredValues } from '../../store/matrixBlocks.js';

/** Rows of counts on shared memory, of 32 bits where that is exact. */
export interface HeldCounts {
  columns: number;
  values: StoredValues;
}

/** Zeros, which take no memory until they are touched. */
export function sharedValues(length: number, { isWide }: { isWide: boolean }): StoredValues {
  const Values = isWide ? Float64Array : Float32Array;
  return new Values(sharedBuffer(length * Values.BYTES_PER_ELEMENT) as ArrayBuffer);
}

export function countsAt({ columns, values }: HeldCounts, slot: number): StoredValues {
  return values.subarray(slot * columns, (slot + 1) * columns);
}

/** Fills the first free slot. At the first count that 32 bits cannot hold, all move to 64. */
export function holdRow(counts: HeldCounts, slot: number, row: Float64Array): void {
  const { values } = counts;
  const start = slot * counts.columns;
  let isExact = true;
  for (let column = 0; column < row.length; column++) {
    values[start + column] = row[column];
    if (Math.abs(values[start + column] - row[column]) > 0) isExact = false;
  }
  if (isExact) return;
  counts.values = sharedValues(values.length, { isWide: true });
  counts.values.set(values.subarray(0, start));
  counts.values.set(row, start);
}
