import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { type PlainError, toPlainError } from '../../store/databaseErrors.js';
import { Store } from '../../store/Store.js';
import { type DownloadRequest, findDownload } from './findDownload.js';

export interface ThreadDownload {
  storeUrl: string;
  request: DownloadRequest;
  /** Those that an earlier thread wrote. */
  piecesSent: number;
}

/** Null is the end. */
export type ThreadAnswer = { piece: string | Uint8Array } | PlainError | null;

const { storeUrl, request, piecesSent } = workerData as ThreadDownload;
const answer = (message: ThreadAnswer): void => parentPort!.postMessage(message);
const store = new Store(storeUrl);
try {
  const { download, format } = await findDownload(store.db, request);
  let position = 0;
  for await (const piece of await download.write(store, format)) {
    if (position++ < piecesSent) continue;
    answer({ piece });
    await once(parentPort!, 'message');
  }
  await store.close();
  answer(null);
} catch (error) {
  answer(toPlainError(error));
}
