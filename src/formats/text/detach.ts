/** A copy that shares no memory with its source: in V8 a slice of 13 characters or more keeps its whole line alive. */
export function detach(text: string): string {
  return text.length < 13 ? text : Buffer.from(text).toString();
}
