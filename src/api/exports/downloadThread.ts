import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { type DownloadRequest, findDownload } from '../../analyses/downloads/findDownload.js';
import { type ErrorCode, OntomicsError } from '../../OntomicsError.js';
import { Store } from '../../store/Store.js';

export interface ThreadDownload {
  storeUrl: string;
  request: DownloadRequest;
}

/** Null is the end. Errors lose their class between threads, so one that is meant for the user is sent as data. */
export type ThreadAnswer = { piece: string | Uint8Array } | { code: ErrorCode; message: string } | null;

const { storeUrl, request } = workerData as ThreadDownload;
const answer = (message: ThreadAnswer): void => parentPort!.postMessage(message);
const store = new Store(storeUrl);
try {
  const { download, format } = await findDownload(store.db, request);
  for await (const piece of await download.write(store, format)) {
    answer({ piece });
    await once(parentPort!, 'message');
  }
  await store.close();
  answer(null);
} catch (error) {
  if (!(error instanceof OntomicsError)) throw error;
  answer({ code: error.code, message: error.message });
}
