import { OntomicsError } from '../base/OntomicsError.js';
import { readSettings } from '../base/settings.js';
import { counted } from '../base/wording.js';
import type { Database } from '../store/Store.js';

/** Refuses a further run while too many are queued. */
export async function requireQueueRoom(db: Database): Promise<void> {
  const queued = await db.task.count({ where: { kind: 'RUN', status: 'QUEUED' } });
  if (queued < readSettings().maxQueuedRuns) return;
  throw new OntomicsError(
    'QUEUE_FULL',
    `The queue is full, with ${counted(queued, 'run')} (ONTOMICS_MAX_QUEUED_RUNS). Ask again when some have ended.`,
  );
}
