import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Logger, runTaskList, type WorkerEvents, type WorkerPool } from 'graphile-worker';
import type { Ticket } from '../runs/attempts.js';
import { JOB_NAME } from '../runs/dispatchTasks.js';
import type { Store } from '../store/Store.js';
import { schemasOf } from '../store/storeUrl.js';

const RESTART_MS = 1000;

export interface JobTaker {
  forbiddenFlags: () => string[];
  /** Claims the task, and returns without waiting for its end. It must not throw. */
  take: (ticket: Ticket) => Promise<void>;
}

/** Hands a worker its jobs one by one, so that each is chosen knowing all that the worker already has. */
export class JobQueue {
  private current: WorkerPool | null = null;

  constructor(
    private readonly store: Store,
    private readonly taker: JobTaker,
  ) {}

  /** Looks for a job now rather than at the next poll. */
  nudge(): void {
    this.current?.nudge(1);
  }

  /** After an outage graphile-worker gives up, or backs off for a minute, so at any trouble it is started anew. */
  async run(stopping: AbortSignal): Promise<void> {
    while (!stopping.aborted) {
      const events = new EventEmitter();
      const trouble = ['worker:getJob:error', 'pool:listen:error', 'pool:gracefulShutdown'].map((name) =>
        once(events, name),
      );
      const stop = (): void => void events.emit('pool:gracefulShutdown');
      stopping.addEventListener('abort', stop);
      const workers = (this.current = this.start(events));
      const ended = workers.promise.catch(() => undefined);
      await Promise.race(trouble);
      stopping.removeEventListener('abort', stop);
      this.current = null;
      void Promise.resolve(workers.gracefulShutdown()).catch(() => undefined);
      await (stopping.aborted ? Promise.race([ended, sleep(RESTART_MS)]) : sleep(RESTART_MS));
    }
  }

  private start(events: WorkerEvents): WorkerPool {
    const options = {
      events,
      schema: schemasOf(this.store.url).queue,
      concurrency: 1,
      pollInterval: 1000,
      noHandleSignals: true,
      forbiddenFlags: this.taker.forbiddenFlags,
      // An outage is logged once, by the sweep.
      logger: new Logger(() => () => undefined),
      // Unless jobs are completed in batches, a failure to complete one is an unhandled rejection.
      preset: { worker: { completeJobBatchDelay: 0 } },
    };
    // A pool that was given up may yet deliver a job, chosen without regard to room. A sweep replaces that job.
    const take = async (payload: unknown): Promise<void> => {
      if (workers === this.current) await this.taker.take(payload as Ticket);
    };
    const workers = runTaskList(options, { [JOB_NAME]: take }, this.store.pool);
    return workers;
  }
}
