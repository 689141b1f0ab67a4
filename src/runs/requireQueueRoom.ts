import { OntomicsError } from '../OntomicsError.js';
import { readSettings } from '../settings.js';
import type { Database } from '../store/Store.js';
import { counted } from '../wording.js';

const QUEUE_LOCK = 72707380;

/** Refuses a further run while too many are queued. Transactions take turns from here on, so the count is exact. */
export async function requireQueueRoom(db: Database): Promise<void> {
  await db.$executeRaw`SELECT pg_advisory_xact_lock(${QUEUE_LOCK})`;
  const queued = await db.task.count({ where: { kind: 'RUN', status: 'QUEUED' } });
  if (queued < readSettings().maxQueuedRuns) return;
  throw new OntomicsError(
    'QUEUE_FULL',
    `The queue is full, with ${counted(queued, 'run')} (ONTOMICS_MAX_QUEUED_RUNS). Ask again when some have ended.`,
  );
}
