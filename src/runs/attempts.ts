import type { OntomicsError } from '../base/OntomicsError.js';
import type { Task } from '../generated/prisma/client.js';
import { sql, type Sql } from '../store/pagedList.js';
import type { Database, Store } from '../store/Store.js';
import { IS_SUSPECT } from './jobFlags.js';
import { gatherProgress, IS_DIVIDED, PROGRESS_SHARES } from './parts.js';

/** A task, and how many attempts it had had when its job was made. */
export type Ticket = Pick<Task, 'id' | 'attempt'>;

/** A worker's right to work on a task. It lapses when the task is cancelled, deleted or given to another worker. */
export type Attempt = Pick<Task, 'id' | 'kind' | 'parentId' | 'attempt' | 'expectedSeconds' | 'expectedBytes'> & {
  isSuspect: boolean;
};

/** What an attempt has to store. */
export interface Completion {
  write: (db: Database) => Promise<void>;
  /** It leaves the run to its parts, rather than ending it. */
  divides?: boolean;
}

export type Failure = Pick<OntomicsError, 'code' | 'message'>;

/** A task fails at this many mishaps of one kind. A loss is seldom its own fault, and a crash mostly is. */
export const MOST_MISHAPS = { losses: 5, crashes: 3 };

/** Followed by the task's id and the attempt's number, this names the session that is writing an attempt's result. */
export const WRITER_NAME = 'ontomics attempt ';

const REQUEUED = sql`status = 'QUEUED', progress = 0, step = NULL, "startedAt" = NULL`;
const SUCCEEDED = sql`status = 'SUCCEEDED', progress = 1, step = NULL, "finishedAt" = clock_timestamp()`;
const DIVIDED = sql`"heartbeatAt" = NULL, progress = ${PROGRESS_SHARES.dividing}`;

/** Whether the attempt was still the current one. */
async function update(db: Database, { id, attempt }: Ticket, changes: Sql, condition = sql`true`): Promise<boolean> {
  const count = await db.$executeRaw`
    UPDATE "Task" run SET ${changes}
    WHERE id = ${id} AND attempt = ${attempt} AND status = 'RUNNING' AND NOT ${IS_DIVIDED} AND ${condition}`;
  return count > 0;
}

/** Null if the task is no longer waiting for a worker. */
export async function startAttempt(db: Database, { id, attempt }: Ticket): Promise<Attempt | null> {
  const [started] = await db.$queryRaw<Attempt[]>`
    UPDATE "Task" SET status = 'RUNNING', attempt = attempt + 1, "startedAt" = now(), "heartbeatAt" = now()
    WHERE id = ${id} AND attempt = ${attempt} AND status = 'QUEUED'
    RETURNING id, kind, "parentId", attempt, "expectedSeconds", "expectedBytes", ${IS_SUSPECT} AS "isSuspect"`;
  // To its user, a run whose part starts again has had another attempt.
  if (started?.parentId && started.attempt > 1) {
    await db.$executeRaw`UPDATE "Task" run SET attempt = attempt + 1 WHERE id = ${started.parentId} AND ${IS_DIVIDED}`;
  }
  return started ?? null;
}

export async function sendHeartbeat(
  db: Database,
  attempt: Attempt,
  progress: number,
  step: string | null,
): Promise<boolean> {
  const changes = sql`"heartbeatAt" = now(), progress = greatest(progress, ${progress}), step = ${step}`;
  const isCurrent = await update(db, attempt, changes);
  if (attempt.parentId) await gatherProgress(db, attempt.parentId);
  return isCurrent;
}

/** The run is locked before its parts, which is the order in which cancelling and deleting lock them. */
async function endDividedRun(db: Database, combination: Attempt): Promise<boolean> {
  const { parentId } = combination;
  const ended = await db.$executeRaw`UPDATE "Task" run SET ${SUCCEEDED} WHERE id = ${parentId} AND ${IS_DIVIDED}`;
  if (ended === 0 || !(await update(db, combination, SUCCEEDED))) return false;
  await db.$executeRaw`DELETE FROM "Task" WHERE "parentId" = ${parentId}`;
  return true;
}

/** Writes a result and its task's success in one transaction, which rolls back if the attempt has lapsed. */
export function completeAttempt(store: Store, attempt: Attempt, { write, divides }: Completion): Promise<void> {
  return store.longTransaction(async (db) => {
    // An import computes between its statements, which a server's own limits must not take for neglect.
    await db.$executeRaw`
      SELECT set_config('application_name', ${`${WRITER_NAME}${attempt.id} ${attempt.attempt}`}, true),
             set_config('idle_in_transaction_session_timeout', '0', true), set_config('statement_timeout', '0', true)`;
    await write(db);
    const isCurrent = await (attempt.kind === 'COMBINATION'
      ? endDividedRun(db, attempt)
      : update(db, attempt, divides ? DIVIDED : SUCCEEDED));
    if (!isCurrent) throw new Error('The attempt has lapsed.');
  });
}

export function failAttempt(db: Database, attempt: Ticket, { code, message }: Failure): Promise<boolean> {
  const cause = sql`"errorCode" = ${code}, "errorMessage" = ${message}`;
  return update(db, attempt, sql`status = 'FAILED', step = NULL, "finishedAt" = now(), ${cause}`);
}

/** Returns the task to the queue when its worker is told to stop. */
export function handBackAttempt(db: Database, attempt: Attempt): Promise<boolean> {
  return update(db, attempt, REQUEUED);
}

/** Returns the task to the queue after a mishap, or fails it if there have been too many. */
export async function abandonAttempt(
  db: Database,
  attempt: Ticket,
  mishap: keyof typeof MOST_MISHAPS,
  lastFailure: Failure,
): Promise<boolean> {
  const count = { losses: sql`losses`, crashes: sql`crashes` }[mishap];
  const mayGoOn = sql`${count} + 1 < ${MOST_MISHAPS[mishap]}`;
  const requeued = await update(db, attempt, sql`${REQUEUED}, ${count} = ${count} + 1`, mayGoOn);
  return requeued || failAttempt(db, attempt, lastFailure);
}
