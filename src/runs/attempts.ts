import type { Task } from '../generated/prisma/client.js';
import type { OntomicsError } from '../OntomicsError.js';
import { type Sql, sql } from '../store/pagedList.js';
import type { Database } from '../store/Store.js';

/** A worker's right to work on a task. It lapses when the task is cancelled, deleted or given to another worker. */
export type Attempt = Pick<Task, 'id' | 'kind' | 'attempt'>;

export const SILENCE_SECONDS = 15;
const MAX_LOSSES = 3;
const REQUEUED = sql`status = 'QUEUED', progress = 0, step = NULL, "startedAt" = NULL`;

/** Whether the attempt was still the current one. */
async function update(db: Database, { id, attempt }: Attempt, changes: Sql): Promise<boolean> {
  const count = await db.$executeRaw`
    UPDATE "Task" SET ${changes} WHERE id = ${id} AND attempt = ${attempt} AND status = 'RUNNING'`;
  return count > 0;
}

/** Null if the task is no longer waiting for a worker. */
export async function startAttempt(db: Database, id: number): Promise<Attempt | null> {
  const started = await db.$queryRaw<Attempt[]>`
    UPDATE "Task" SET status = 'RUNNING', attempt = attempt + 1, "startedAt" = now(), "heartbeatAt" = now()
    WHERE id = ${id} AND status = 'QUEUED'
    RETURNING id, kind, attempt`;
  return started[0] ?? null;
}

export function sendHeartbeat(db: Database, attempt: Attempt, progress: number, step: string | null): Promise<boolean> {
  return update(db, attempt, sql`"heartbeatAt" = now(), progress = greatest(progress, ${progress}), step = ${step}`);
}

/** The last statement of the transaction that writes the result, which must roll back if this is false. */
export function succeedAttempt(db: Database, attempt: Attempt): Promise<boolean> {
  return update(db, attempt, sql`status = 'SUCCEEDED', progress = 1, step = NULL, "finishedAt" = clock_timestamp()`);
}

export function failAttempt(
  db: Database,
  attempt: Attempt,
  error: Pick<OntomicsError, 'code' | 'message'>,
): Promise<boolean> {
  const cause = sql`"errorCode" = ${error.code}, "errorMessage" = ${error.message}`;
  return update(db, attempt, sql`status = 'FAILED', step = NULL, "finishedAt" = now(), ${cause}`);
}

/** Returns the task to the queue when its worker is told to stop. */
export function handBackAttempt(db: Database, attempt: Attempt): Promise<boolean> {
  return update(db, attempt, REQUEUED);
}

/** Returns to the queue the tasks whose workers have gone silent, and fails those that keep losing theirs. */
export async function recoverLostAttempts(db: Database): Promise<void> {
  const lost = sql`status = 'RUNNING' AND "heartbeatAt" < now() - ${SILENCE_SECONDS} * interval '1 second'`;
  const message = `Its worker died ${MAX_LOSSES} times, most likely for lack of memory.`;
  await db.$executeRaw`UPDATE "Task" SET ${REQUEUED}, losses = losses + 1 WHERE ${lost} AND losses + 1 < ${MAX_LOSSES}`;
  await db.$executeRaw`
    UPDATE "Task" SET status = 'FAILED', step = NULL, "finishedAt" = now(), "errorCode" = 'WORKER_LOST',
                      "errorMessage" = ${message}
    WHERE ${lost} AND losses + 1 >= ${MAX_LOSSES}`;
}
