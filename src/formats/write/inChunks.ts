import { setImmediate } from 'node:timers/promises';
import type { Sequence } from './Table.js';

const CHUNK_LENGTH = 2 ** 16;

/** A head and the text of each item, in pieces worth sending. The event loop gets a turn after each piece. */
export async function* inChunks<Item>(
  head: string,
  items: Sequence<Item>,
  textOf: (item: Item) => string,
): AsyncGenerator<string> {
  let chunk = head;
  for await (const item of items) {
    chunk += textOf(item);
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
    await setImmediate();
  }
  yield chunk;
}
