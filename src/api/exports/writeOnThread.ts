import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { OntomicsError } from '../../base/OntomicsError.js';
import type { Store } from '../../store/Store.js';
import type { ThreadAnswer, ThreadDownload } from './downloadThread.js';
import type { DownloadRequest } from './findDownload.js';
import { ThreadSlots } from './ThreadSlots.js';

/** Each has a heap and database connections of its own, so further downloads wait their turn. */
const slots = new ThreadSlots(4);

type Piece = string | Uint8Array;

/** Returns whether it came to the file's end, rather than making way for another download. */
async function* writeWhileRead(workerData: ThreadDownload, signal: AbortSignal): AsyncGenerator<Piece, boolean> {
  await slots.take(signal);
  let thread: Worker | undefined;
  let ending: Promise<void> | undefined;
  const end = (): Promise<void> => (ending ??= Promise.resolve(thread?.terminate()).then(() => slots.release()));
  try {
    thread = new Worker(new URL('./downloadThread.js', import.meta.url), { workerData });
    for await (const [answer] of on(thread, 'message', { signal }) as AsyncIterable<[ThreadAnswer]>) {
      if (answer === null) break;
      if ('code' in answer) throw new OntomicsError(answer.code, answer.message);
      thread.postMessage('next');
      workerData.piecesSent++;
      const stopWaiting = slots.awaitReader(end);
      try {
        yield answer.piece;
      } finally {
        stopWaiting();
      }
      if (ending) return false;
    }
    return true;
  } finally {
    await end();
  }
}

/**
 * A download's text, made on a thread that writes each piece only when it is asked for. The pieces are the same every
 * time, so a download that lost its thread during a pause goes on with a new one.
 */
export async function* writeOnThread(
  store: Store,
  request: DownloadRequest,
  signal: AbortSignal,
): AsyncGenerator<Piece> {
  const download: ThreadDownload = { storeUrl: store.url, request, piecesSent: 0 };
  for (let isWhole = false; !isWhole;) isWhole = yield* writeWhileRead(download, signal);
}
