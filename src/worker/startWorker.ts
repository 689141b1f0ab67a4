import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { logFault } from '../base/log.js';
import { readSettings } from '../base/settings.js';
import { type Attempt, startAttempt, type Ticket } from '../runs/attempts.js';
import { dispatchTasks } from '../runs/dispatchTasks.js';
import { Store } from '../store/Store.js';
import { JobQueue } from './JobQueue.js';
import { superviseAttempt } from './superviseAttempt.js';
import { Sweeper } from './Sweeper.js';
import { TaskProcesses } from './TaskProcesses.js';
import { Workload } from './Workload.js';

/** A database that does not answer is not waited for; other workers will take back the tasks. */
const STOP_PATIENCE_MS = 8000;

export interface RunningWorker {
  /** Whether it is in contact with the database. */
  isHealthy(): boolean;
  /** Hands back whatever is unfinished. */
  stop(): Promise<void>;
}

/** Works through the queue of a migrated store. */
export function startWorker(storeUrl: string): RunningWorker {
  const { slots, maxRunGigabytes } = readSettings();
  const store = new Store(storeUrl);
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const workload = new Workload({ slots, megabytes: maxRunGigabytes * 1024 });
  const processes = new TaskProcesses();
  const unfinished = new Set<Promise<void>>();

  const track = (work: Promise<void>): Promise<void> => {
    const tracked = work
      // Whatever is left undone, a later sweep takes up.
      .catch((error: unknown) => logFault('The worker could not update a task', error))
      .finally(() => unfinished.delete(tracked));
    unfinished.add(tracked);
    return tracked;
  };
  const work = async (attempt: Attempt): Promise<void> => {
    workload.add(attempt);
    try {
      await superviseAttempt(store, processes, attempt, stopping.signal);
      await dispatchTasks(store.db);
    } finally {
      workload.remove(attempt);
      queue.nudge();
    }
  };
  const claim = async (ticket: Ticket): Promise<void> => {
    const attempt = stopping.signal.aborted ? null : await startAttempt(store.db, ticket);
    if (attempt) void track(work(attempt));
  };

  const queue = new JobQueue(store, {
    forbiddenFlags: () => workload.forbiddenFlags(),
    take: (ticket) => track(claim(ticket)),
  });
  const sweeper = new Sweeper(store);
  void track(queue.run(stopping.signal));
  void track(sweeper.run(stopping.signal).then(() => stopping.abort()));

  const finish = async (): Promise<void> => {
    while (unfinished.size > 0) await Promise.all(unfinished);
    processes.endIdle();
    await store.close();
  };
  return {
    isHealthy: () => sweeper.isInContact,
    stop() {
      stopping.abort();
      return Promise.race([finish(), sleep(STOP_PATIENCE_MS, undefined, { ref: false })]);
    },
  };
}
