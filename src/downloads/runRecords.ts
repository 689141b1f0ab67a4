import { pick } from '../base/collections.js';
import type { ValueKind } from '../formats/matrix/Matrix.js';
import type { Run } from '../generated/prisma/client.js';
import { type Database, fromJson } from '../store/Store.js';

export function loadRun(db: Database, id: number): Promise<Run> {
  return db.run.findUniqueOrThrow({ where: { id } });
}

export async function loadPlan<Plan>(db: Database, runId: number): Promise<Plan> {
  return fromJson<Plan>((await db.runRecord.findUniqueOrThrow({ where: { runId }, select: { plan: true } })).plan);
}

/** Of all of a dataset's samples, or of those at some positions. */
export async function sampleNames(db: Database, datasetId: number, positions?: readonly number[]): Promise<string[]> {
  const samples = await db.sample.findMany({
    where: { datasetId },
    select: { name: true },
    orderBy: { position: 'asc' },
  });
  const names = samples.map(({ name }) => name);
  return positions ? pick(names, positions) : names;
}

/** What else decides which files a run has. */
export interface RunFacts {
  /** Whether today's version of its method made it. */
  isCurrent: boolean;
  /** Of its dataset. */
  valueKind?: ValueKind;
}
