// A divided run stays RUNNING, but without a worker or a heartbeat. Its work is done by hidden tasks: a PART for each
// part, and a COMBINATION that waits for those, stores the result and ends the run.
import { sum } from '../base/collections.js';
import { sql } from '../store/pagedList.js';
import { writePartData } from '../store/partData.js';
import type { Database } from '../store/Store.js';
import type { Division } from './Analysis.js';

/** Of a row of "Task" named `run`. */
export const IS_DIVIDED = sql`(run.status = 'RUNNING' AND run."heartbeatAt" IS NULL)`;

/** The stretches of a run's progress. */
export const PROGRESS_SHARES = { dividing: 0.3, parts: 0.6, combining: 0.09 };

/** Within the transaction that ends the dividing attempt. */
export async function storeDivision(
  db: Database,
  runId: number,
  { shared, parts, kept }: Division<unknown, unknown, unknown>,
): Promise<void> {
  await db.task.deleteMany({ where: { parentId: runId } });
  const { createdAt, expectedSeconds, expectedBytes } = await db.task.findUniqueOrThrow({ where: { id: runId } });
  // Parts have their run's place in the queue, and count as long as all of it, so that a short run passes them too.
  const common = { parentId: runId, createdAt, expectedSeconds };
  const weights = parts.map(({ cost }) => Math.max(cost.seconds, Number.EPSILON));
  for (const [index, { input, cost }] of parts.entries()) {
    const share = (PROGRESS_SHARES.parts * weights[index]) / sum(weights);
    const { id } = await db.task.create({ data: { ...common, kind: 'PART', expectedBytes: cost.bytes, share } });
    await writePartData(db, { taskId: id, role: 'INPUT' }, input);
  }
  const share = PROGRESS_SHARES.combining;
  const { id } = await db.task.create({ data: { ...common, kind: 'COMBINATION', expectedBytes, share } });
  await writePartData(db, { taskId: id, role: 'SHARED' }, shared);
  await writePartData(db, { taskId: id, role: 'INPUT' }, kept);
}

/** The ids of a divided run's parts in their order, and that of its combination. */
export async function findParts(db: Database, runId: number): Promise<{ partIds: number[]; combinationId: number }> {
  const tasks = await db.task.findMany({ where: { parentId: runId }, select: { id: true }, orderBy: { id: 'asc' } });
  const ids = tasks.map(({ id }) => id);
  return { partIds: ids.slice(0, -1), combinationId: ids[ids.length - 1] };
}

/** Shows the parts' progress as the run's. */
export async function gatherProgress(db: Database, runId: number): Promise<void> {
  await db.$executeRaw`
    UPDATE "Task" run
    SET progress = greatest(run.progress, ${PROGRESS_SHARES.dividing} + parts.progress), step = coalesce(parts.step, run.step)
    FROM (SELECT sum(share * progress) AS progress, min(step) AS step FROM "Task" WHERE "parentId" = ${runId}) parts
    WHERE run.id = ${runId} AND ${IS_DIVIDED}`;
}

/** Fails the runs that have a failed part, and deletes the parts and data of all runs that no longer wait for them. */
export async function settleParts(db: Database): Promise<void> {
  await db.$executeRaw`
    UPDATE "Task" t
    SET status = 'FAILED', step = NULL, "finishedAt" = now(), "errorCode" = failed."errorCode",
        "errorMessage" = failed."errorMessage"
    FROM (SELECT run.id, part."errorCode", part."errorMessage"
          FROM "Task" run JOIN "Task" part ON part."parentId" = run.id
          WHERE ${IS_DIVIDED} AND part.status = 'FAILED'
          FOR NO KEY UPDATE OF run SKIP LOCKED) failed
    WHERE t.id = failed.id`;
  await db.$executeRaw`
    DELETE FROM "Task"
    WHERE id IN (SELECT part.id FROM "Task" part JOIN "Task" run ON run.id = part."parentId"
                 WHERE part."parentId" IS NOT NULL AND NOT ${IS_DIVIDED}
                 FOR UPDATE OF part SKIP LOCKED)`;
}
