import type { Database, Store } from '../store/Store.js';
import { dispatchTasks } from './dispatchTasks.js';
import { takeTurn } from './takeTurn.js';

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
    await takeTurn(db);
    await db.task.updateMany({ where: { id }, data: { asked: true } });
    await requeueRun(db, id);
    await dispatchTasks(db);
  });
}

/** Notes that a run is wanted for its own sake. One that was cancelled only as another's stage is queued again. */
export function markAsked(store: Store, id: number): Promise<void> {
  return store.transaction(async (db) => {
    await takeTurn(db);
    const [task] = await db.task.updateManyAndReturn({ where: { id, asked: false }, data: { asked: true } });
    if (task?.status !== 'CANCELLED') return;
    await requeueRun(db, id);
    await dispatchTasks(db);
  });
}
