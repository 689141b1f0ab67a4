import { sql } from '../store/pagedList.js';
import type { Database } from '../store/Store.js';
import { abandonAttempt, type Failure, MOST_MISHAPS, type Ticket, WRITER_NAME } from './attempts.js';

const IS_SILENT = sql`("heartbeatAt" < now() - interval '15 seconds')`;

const WORKER_LOST: Failure = {
  code: 'WORKER_LOST',
  message:
    `Its worker died ${MOST_MISHAPS.losses} times while working on it, most likely for lack of memory. ` +
    'Use fewer samples or genes, or a larger worker.',
};

/** A paused or cut-off worker's open transaction holds locks, which the next attempt would wait for without end. */
async function endLapsedWriters(db: Database): Promise<void> {
  await db.$executeRaw`
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND starts_with(application_name, ${WRITER_NAME})
      AND NOT EXISTS (SELECT FROM "Task"
                      WHERE id = substring(application_name FROM '[0-9]+')::int
                        AND application_name = ${WRITER_NAME} || id || ' ' || attempt
                        AND (status = 'SUCCEEDED' OR status = 'RUNNING' AND NOT ${IS_SILENT}))`;
}

/** A job is locked only while its task is claimed, but graphile-worker keeps a dead worker's lock for four hours. */
async function unlockJobs(db: Database): Promise<void> {
  await db.$executeRaw`
    SELECT force_unlock_workers(array_agg(locked_by))
    FROM jobs WHERE locked_at < now() - interval '10 seconds' HAVING count(*) > 0`;
}

/** Takes back the tasks, locks and jobs of workers that have gone silent, and returns the ids of the tasks. */
export async function recoverLostWork(db: Database): Promise<number[]> {
  await endLapsedWriters(db);
  await unlockJobs(db);
  const lost = await db.$queryRaw<Ticket[]>`
    SELECT id, attempt FROM "Task" WHERE status = 'RUNNING' AND ${IS_SILENT} FOR NO KEY UPDATE SKIP LOCKED`;
  for (const attempt of lost) await abandonAttempt(db, attempt, 'losses', WORKER_LOST);
  return lost.map(({ id }) => id);
}
