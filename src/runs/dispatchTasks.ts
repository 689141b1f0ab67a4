import type { Database } from '../store/Store.js';
import { JOB_FLAGS } from './jobFlags.js';
import { settleParts } from './parts.js';

/** The one kind of job. Its payload is a `Ticket`. */
export const JOB_NAME = 'task';

/**
 * Gives a job to every queued task that can start and has none, and fails those whose stage will never finish. It
 * looks only at the present state, so it serves after any change, and on a timer for changes that crossed each other.
 *
 * A job is only a ticket, which is spent as soon as a worker has claimed the task; the task's row decides who may work
 * on it. Jobs are taken in the order in which their tasks were first asked for.
 */
export async function dispatchTasks(db: Database): Promise<void> {
  await settleParts(db);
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
    SELECT add_job(${JOB_NAME}, json_build_object('id', ready.id, 'attempt', ready.attempt),
                   run_at => least(ready."createdAt", now()), flags => ready.flags,
                   job_key => ready.key, job_key_mode => 'unsafe_dedupe')
    FROM (SELECT t.id, t.attempt, t."createdAt", ${JOB_FLAGS} AS flags, 'task-' || t.id || '-' || t.attempt AS key
          FROM "Task" t
          WHERE t.status = 'QUEUED'
            AND NOT EXISTS (SELECT FROM "RunStage" s JOIN "Task" stage ON stage.id = s."stageId"
                            WHERE s."runId" = t.id AND stage.status <> 'SUCCEEDED')
            AND NOT EXISTS (SELECT FROM "Task" part
                            WHERE t.kind = 'COMBINATION' AND part."parentId" = t."parentId" AND part.kind = 'PART'
                              AND part.status <> 'SUCCEEDED')
            AND NOT EXISTS (SELECT FROM jobs j WHERE j.key = 'task-' || t.id || '-' || t.attempt)
          ORDER BY t.id
          FOR NO KEY UPDATE OF t SKIP LOCKED) ready`;
}
