import type { Database } from '../store/Store.js';

/**
 * Gives a job to every queued task that can start and has none, and fails those whose stage will never finish. It
 * looks only at the present state, so it serves after any change, and on a timer for changes that crossed each other.
 *
 * A job is only a ticket: the task's row decides who may work on it. That is why a job that a dead worker has locked,
 * which graphile-worker would keep for four hours, can simply be replaced.
 */
export async function dispatchTasks(db: Database): Promise<void> {
  let failed: number;
  do {
    failed = await db.$executeRaw`
      UPDATE "Task" t
      SET status = 'FAILED', "finishedAt" = now(), "errorCode" = 'STAGE_FAILED',
          "errorMessage" = 'A run that this one rests on ' || coalesce('failed: ' || ended."errorMessage", 'was cancelled.')
      FROM (SELECT waiting.id, stage."errorMessage"
            FROM "Task" waiting
            JOIN "RunStage" s ON s."runId" = waiting.id
            JOIN "Task" stage ON stage.id = s."stageId"
            WHERE waiting.status = 'QUEUED' AND stage.status IN ('FAILED', 'CANCELLED')
            FOR NO KEY UPDATE OF waiting SKIP LOCKED) ended
      WHERE t.id = ended.id`;
  } while (failed > 0);

  await db.$executeRaw`
    SELECT graphile_worker.add_job(ready.kind::text, json_build_object('id', ready.id), job_key => ready.key)
    FROM (SELECT t.id, t.kind, 'task-' || t.id || '-' || t.attempt AS key
          FROM "Task" t
          WHERE t.status = 'QUEUED'
            AND NOT EXISTS (SELECT FROM "RunStage" s JOIN "Task" stage ON stage.id = s."stageId"
                            WHERE s."runId" = t.id AND stage.status <> 'SUCCEEDED')
            AND NOT EXISTS (SELECT FROM graphile_worker.jobs j
                            WHERE j.key = 'task-' || t.id || '-' || t.attempt
                              AND coalesce(j.locked_at, now()) > now() - interval '10 seconds')
          ORDER BY t.id
          FOR NO KEY UPDATE OF t SKIP LOCKED) ready`;
}
