import { EventEmitter, on, once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { DownloadRequest } from '../../analyses/downloads/findDownload.js';
import { OntomicsError } from '../../OntomicsError.js';
import type { Store } from '../../store/Store.js';
import type { ThreadAnswer, ThreadDownload } from './downloadThread.js';

/** Each has a heap and database connections of its own, so further downloads wait their turn. */
const MAX_THREADS = 4;
const threads = new EventEmitter().setMaxListeners(0);
let running = 0;

/** A download's text, made on a thread that writes each piece only when it is asked for. */
export async function* writeOnThread(
  store: Store,
  request: DownloadRequest,
  signal: AbortSignal,
): AsyncGenerator<string | Uint8Array> {
  while (running === MAX_THREADS) await once(threads, 'free', { signal });
  const workerData: ThreadDownload = { storeUrl: store.url, request };
  const thread = new Worker(new URL('./downloadThread.js', import.meta.url), { workerData });
  running++;
  try {
    for await (const [answer] of on(thread, 'message', { signal }) as AsyncIterable<[ThreadAnswer]>) {
      if (answer === null) return;
      if ('code' in answer) throw new OntomicsError(answer.code, answer.message);
      thread.postMessage('next');
      yield answer.piece;
    }
  } finally {
    await thread.terminate();
    running--;
    threads.emit('free');
  }
}
