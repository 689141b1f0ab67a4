import { sql } from '../store/pagedList.js';
import { type Database, waitingForLock } from '../store/Store.js';

const TURN_LOCK = 72707380;

/** Transactions that change which runs are wanted take turns, so that each sees all that the others decided. */
export async function takeTurn(db: Database): Promise<void> {
  await waitingForLock(db, sql`SELECT pg_advisory_xact_lock(${TURN_LOCK})`);
}
