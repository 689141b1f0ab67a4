import type { Store } from '../store/Store.js';
import { dispatchTasks } from './dispatchTasks.js';

/** Cancels an unfinished run or import. Its worker notices at its next heartbeat, and can no longer write. */
export function cancelTask(store: Store, id: number): Promise<void> {
  return store.transaction(async (db) => {
    await db.$executeRaw`
      UPDATE "Task" SET status = 'CANCELLED', step = NULL, "finishedAt" = now()
      WHERE id = ${id} AND status IN ('QUEUED', 'RUNNING')`;
    await dispatchTasks(db);
  });
}
