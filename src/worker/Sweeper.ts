import { setTimeout as sleep } from 'node:timers/promises';
import { log, logFault } from '../base/log.js';
import { OntomicsError } from '../base/OntomicsError.js';
import { dispatchTasks } from '../runs/dispatchTasks.js';
import { recoverLostWork } from '../runs/recoverLostWork.js';
import { appliedMigrations, readMigrations } from '../store/migrations.js';
import type { Store } from '../store/Store.js';
import { deleteExpiredUploads } from '../store/uploads.js';

const SWEEP_MS = 2000;
const CONTACT_MS = 10_000;

/** Every worker's share in looking after the queue: it takes back lost work, and clears what has expired. */
export class Sweeper {
  /** By the wall clock, which goes on while the machine sleeps. Null after a sweep that failed. */
  private lastSweep: number | null = 0;

  constructor(private readonly store: Store) {}

  /** Whether the database answered the last sweep, and that was lately. */
  get isInContact(): boolean {
    return this.lastSweep !== null && Date.now() - this.lastSweep < CONTACT_MS;
  }

  /** Ends by itself if a later version migrates the store, to which this one must then add nothing. */
  async run(stopping: AbortSignal): Promise<void> {
    const migrations = await readMigrations();
    while (!stopping.aborted) {
      try {
        await appliedMigrations(this.store.pool, migrations);
        await this.sweep();
        this.lastSweep = Date.now();
      } catch (error) {
        const isOutdated = error instanceof OntomicsError;
        if (isOutdated) logFault('The worker takes no more work', error.message);
        else if (this.lastSweep !== null) logFault('The worker cannot use the database, and keeps trying', error);
        this.lastSweep = null;
        if (isOutdated) return;
      }
      await sleep(SWEEP_MS, undefined, { signal: stopping }).catch(() => undefined);
    }
  }

  private async sweep(): Promise<void> {
    const { db } = this.store;
    // After an outage every heartbeat is old, so the living are given one round to send theirs.
    const lost = this.isInContact ? await recoverLostWork(db) : [];
    for (const task of lost) log.warn({ task }, 'A task was taken back from a silent worker');
    await dispatchTasks(db);
    await deleteExpiredUploads(db);
  }
}
