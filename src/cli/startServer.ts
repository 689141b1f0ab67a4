import { METHOD_VERSIONS } from '../analyses/analyses.js';
import { type Api, type ApiOptions, startApi } from '../api/startApi.js';
import { TaskWatcher } from '../runs/TaskWatcher.js';
import { DiskKeeper } from '../store/disk/DiskKeeper.js';
import { migrate } from '../store/migrate.js';
import { Store } from '../store/Store.js';
import { WorkerProcess } from '../worker/WorkerProcess.js';
import type { Cleanup } from './Cleanup.js';
import { databaseUrl } from './databaseUrl.js';
import type { StoreLocation } from './storeLocation.js';

export interface Server {
  api: Api;
  worker: WorkerProcess;
  watcher: TaskWatcher;
}

/** Starts the store and the API, and leaves it to the caller to start the worker. */
export async function startServer(
  location: StoreLocation,
  { onAwaited, ...options }: ApiOptions & { onAwaited?: (taskId: number) => void },
  cleanup: Cleanup,
): Promise<Server> {
  const store = new Store(await databaseUrl(location, cleanup));
  cleanup.add(() => store.close());
  await migrate(store.pool);
  const keeper = new DiskKeeper(store);
  await keeper.start();
  cleanup.add(() => keeper.stop());
  const worker = new WorkerProcess(store.url);
  cleanup.add(() => worker.stop());
  const watcher = new TaskWatcher(store);
  cleanup.add(() => watcher.close());
  await watcher.start();
  const api = await startApi(
    { store, watcher, keeper, methodVersions: METHOD_VERSIONS, onAwaited: (taskId) => onAwaited?.(taskId) },
    options,
  );
  cleanup.add(() => api.stop());
  // Closed before the API, which waits for the requests that are waiting on it.
  cleanup.add(() => watcher.close());
  return { api, worker, watcher };
}
