import { sql } from '../store/pagedList.js';
import type { Database, Store } from '../store/Store.js';
import { dispatchTasks } from './dispatchTasks.js';
import { takeTurn } from './takeTurn.js';

const CANCELLED = sql`status = 'CANCELLED', step = NULL, "finishedAt" = now()`;

/** Cancels those stages of these runs that nobody asked for and no unfinished run rests on, and returns them. */
function cancelUnwantedStages(db: Database, runs: { id: number }[]): Promise<{ id: number }[]> {
  return db.$queryRaw`
    UPDATE "Task" stage SET ${CANCELLED}
    WHERE id IN (SELECT "stageId" FROM "RunStage" WHERE "runId" = ANY(${runs.map(({ id }) => id)}))
      AND status IN ('QUEUED', 'RUNNING') AND NOT asked
      AND NOT EXISTS (SELECT FROM "RunStage" s JOIN "Task" run ON run.id = s."runId"
                      WHERE s."stageId" = stage.id AND run.status = 'QUEUED')
    RETURNING id`;
}

/**
 * Cancels an unfinished run or import, with the stages that only it needs. A worker notices at its next heartbeat, and
 * can no longer write.
 */
export function cancelTask(store: Store, id: number): Promise<void> {
  return store.transaction(async (db) => {
    await takeTurn(db);
    let cancelled = await db.$queryRaw<{ id: number }[]>`
      UPDATE "Task" SET ${CANCELLED}, asked = true WHERE id = ${id} AND status IN ('QUEUED', 'RUNNING') RETURNING id`;
    while (cancelled.length > 0) cancelled = await cancelUnwantedStages(db, cancelled);
    await dispatchTasks(db);
  });
}
