const ballast = new WeakMap<ArrayBufferLike, ArrayBuffer>();

/**
 * V8 leaves shared memory out when it decides to collect garbage, so dropped buffers would pile up by the gigabyte. An
 * ordinary buffer that lives as long on this thread makes it count one, and takes no memory as it is never touched.
 */
export function declareSize(buffer: ArrayBufferLike): void {
  if (!ballast.has(buffer)) ballast.set(buffer, new ArrayBuffer(buffer.byteLength));
}

/** Zeros that threads can read and write without a copy. They take no memory until they are touched. */
export function sharedBuffer(bytes: number): ArrayBufferLike {
  const buffer = new SharedArrayBuffer(bytes);
  declareSize(buffer);
  return buffer;
}
