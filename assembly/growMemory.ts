const PAGE_BYTES = 65536;

/** Makes the memory reach beyond this address. */
export function growMemory(end: usize): void {
  const lacking = <i32>(end / PAGE_BYTES) + 1 - memory.size();
  if (lacking > 0) memory.grow(lacking);
}
