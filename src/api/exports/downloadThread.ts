import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { type DownloadRequest, findDownload } from '../../analyses/downloads/findDownload.js';
import type { ErrorCode } from '../../OntomicsError.js';
import { explainForUser } from '../../store/databaseErrors.js';
import { Store } from '../../store/Store.js';

export interface ThreadDownload {
  storeUrl: string;
  request: DownloadRequest;
  /** Those that an earlier thread wrote. */
  piecesSent: number;
}

/** Null is the end. Errors lose their class between threads, so one that is meant for the user is sent as data. */
export type ThreadAnswer = { piece: string | Uint8Array } | { code: ErrorCode; message: string } | null;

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
  const explained = explainForUser(error);
  if (!explained) throw error;
  answer({ code: explained.code, message: explained.message });
}
