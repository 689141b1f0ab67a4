/** An id that is unique across the API: its kind, then the integers of its key. Clients treat it as opaque. */
export function publicId(kind: string, ...key: number[]): string {
  return [kind, ...key].join('_');
}

/** The key in an id of this kind, or null if it is no such id. */
export function keyOf(kind: string, id: string): number[] | null {
  const key = new RegExp(`^${kind}((?:_\\d{1,9}){1,3})$`).exec(id)?.[1];
  return key ? key.slice(1).split('_').map(Number) : null;
}
