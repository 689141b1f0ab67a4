import type { Database, Store } from '../store/Store.js';
import { dispatchTasks } from './dispatchTasks.js';

/** Queues again whichever of a run and the runs beneath it failed or were cancelled. */
export async function requeueRun(db: Database, id: number): Promise<void> {
  await db.$executeRaw`
    WITH RECURSIVE needed AS (
      SELECT ${id}::int AS id UNION SELECT s."stageId" FROM "RunStage" s JOIN needed ON s."runId" = needed.id)
    UPDATE "Task"
    SET status = 'QUEUED', progress = 0, step = NULL, losses = 0, crashes = 0, "errorCode" = NULL,
        "errorMessage" = NULL, "startedAt" = NULL, "finishedAt" = NULL
    WHERE id IN (SELECT id FROM needed) AND status IN ('FAILED', 'CANCELLED')`;
}

export function retryRun(store: Store, id: number): Promise<void> {
  return store.transaction(async (db) => {
    await requeueRun(db, id);
    await dispatchTasks(db);
  });
}
