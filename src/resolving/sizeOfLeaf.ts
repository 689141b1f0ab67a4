const CHARACTERS_PER_VALUE = 32;

/** The values in a scalar or a list of them, besides the one that its field was counted as. */
export function sizeOfLeaf(value: unknown): number {
  if (typeof value === 'string') return Math.floor(value.length / CHARACTERS_PER_VALUE);
  if (typeof value !== 'object' || value === null) return 0;
  const items = Symbol.iterator in value ? (value as Iterable<unknown>) : Object.values(value);
  let size = 0;
  for (const item of items) size += 1 + sizeOfLeaf(item);
  return size;
}
