import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { Logger, run, type Runner } from 'graphile-worker';
import { Piscina } from 'piscina';
import type { TaskKind } from '../generated/prisma/client.js';
import { logFault } from '../log.js';
import { recoverLostAttempts, startAttempt } from '../runs/attempts.js';
import { dispatchTasks } from '../runs/dispatchTasks.js';
import { Store } from '../store/Store.js';
import { deleteExpiredUploads } from '../store/uploads.js';
import { superviseAttempt, type TaskThreads } from './superviseAttempt.js';

const SWEEP_MS = 3000;
/** An idle thread is ended after this long, which returns its memory. */
const THREAD_IDLE_MS = 30_000;
/** Imports have slots of their own, so that they never wait behind long runs. Each thread opens connections. */
const SLOTS: Record<TaskKind, number> = { RUN: Math.min(Math.max(availableParallelism(), 2), 8), IMPORT: 2 };

const queueLogger = new Logger(() => (level: string, message: string) => {
  if (level === 'error') logFault('The queue', message);
});

/** Works through the queue until the returned function is called, which hands back whatever is unfinished. */
export async function startWorker(storeUrl: string): Promise<() => Promise<void>> {
  const store = new Store(storeUrl);
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const threads: TaskThreads = new Piscina({
    filename: new URL('taskThread.js', import.meta.url).href,
    minThreads: 0,
    maxThreads: SLOTS.RUN + SLOTS.IMPORT,
    idleTimeout: THREAD_IDLE_MS,
    // Between tasks a thread must keep serving its database connections.
    atomics: 'disabled',
  });
  threads.on('error', (error) => logFault('An idle thread died', error));

  const work = async (payload: unknown): Promise<void> => {
    const attempt = await startAttempt(store.db, (payload as { id: number }).id);
    if (attempt) await superviseAttempt(store, threads, attempt, stopping.signal);
    if (!stopping.signal.aborted) await dispatchTasks(store.db);
  };
  const sweep = async (): Promise<void> => {
    await recoverLostAttempts(store.db);
    await dispatchTasks(store.db);
    await deleteExpiredUploads(store.db);
  };
  await sweep();
  const sweeper = setInterval(() => void sweep().catch((error) => logFault('A sweep failed', error)), SWEEP_MS);

  const runners: Runner[] = [];
  for (const [kind, concurrency] of Object.entries(SLOTS)) {
    const quiet = { logger: queueLogger, noHandleSignals: true, parsedCronItems: [] };
    runners.push(await run({ pgPool: store.pool, concurrency, taskList: { [kind]: work }, ...quiet }));
  }

  return async () => {
    clearInterval(sweeper);
    const stopped = runners.map((runner) => runner.stop());
    stopping.abort();
    await Promise.all(stopped);
    await threads.destroy();
    await store.close();
  };
}
