// A run is outdated when asking again would give another key, or when a run that it names by id is outdated. That is
// found out by asking again. The verdict is kept until a dataset of the run is edited or a method changes.
import { OntomicsError } from '../base/OntomicsError.js';
import { digestOf } from '../store/digestOf.js';
import { sql, type Sql } from '../store/pagedList.js';
import type { Database } from '../store/Store.js';
import type { Analysis, RunRequest } from './Analysis.js';
import { askedInputOf, datasetsOf, loadAskedInputs } from './askedInputs.js';
import { namedStages, runKey } from './runKey.js';

export type Requestable = Pick<Analysis<never, unknown>, 'name' | 'version' | 'request'>;

/** By analysis name. */
export function methodVersionsOf(analyses: readonly Pick<Requestable, 'name' | 'version'>[]): Record<string, number> {
  return Object.fromEntries(analyses.map(({ name, version }) => [name, version]));
}

/** What a verdict on the run r would now rest on. Revisions only rise, so their sum changes with any of them. */
function presentState(methodVersions: Record<string, number>): Sql {
  return sql`${digestOf(methodVersions)} || ' ' ||
             (SELECT coalesce(sum(revision), 0) FROM "Dataset" WHERE id = ANY(r."datasetIds"))`;
}

/** The state in which a request is known to be current; null if that depends on other runs. */
export function plannedState(request: RunRequest, methodVersions: Record<string, number>): string | null {
  const revisions = datasetsOf(request).reduce((total, { revision }) => total + revision, 0);
  return namedStages(request).length > 0 ? null : `${digestOf(methodVersions)} ${revisions}`;
}

/** Whether the run r is outdated; null until `judgeRuns` has asked again. */
export function knownOutdated(methodVersions: Record<string, number>): Sql {
  return sql`CASE WHEN NOT r."methodVersions" <@ ${JSON.stringify(methodVersions)}::jsonb THEN TRUE
                  WHEN r."judgedIn" = ${presentState(methodVersions)} THEN r.superseded END`;
}

export async function unjudgedRuns(db: Database, methodVersions: Record<string, number>): Promise<number[]> {
  const runs = await db.$queryRaw<
    { id: number }[]
  >`SELECT id FROM "Run" r WHERE ${knownOutdated(methodVersions)} IS NULL`;
  return runs.map(({ id }) => id);
}

/** Null if the input is now refused, as when its attribute is gone. */
async function askAgain(db: Database, analysis: Requestable, input: object): Promise<RunRequest | null> {
  try {
    return await analysis.request(db, input as never);
  } catch (error) {
    if (error instanceof OntomicsError) return null;
    throw error;
  }
}

/** Whether a run is outdated. One that has been deleted is. */
export async function judgeRun(db: Database, analyses: readonly Requestable[], id: number): Promise<boolean> {
  const versions = methodVersionsOf(analyses);
  // The state is read first, so that an edit during the asking leaves the verdict marked as stale.
  const [run] = await db.$queryRaw<{ key: string; analysis: string; state: string; outdated: boolean | null }[]>`
    SELECT key, analysis, ${presentState(versions)} AS state, ${knownOutdated(versions)} AS outdated
    FROM "Run" r WHERE id = ${id}`;
  if (run?.outdated !== null) return run?.outdated ?? true;
  const analysis = analyses.find(({ name }) => name === run.analysis)!;
  let superseded = false;
  for (const { input } of await loadAskedInputs(db, [id])) {
    const request = await askAgain(db, analysis, input);
    superseded ||= !request || runKey(request) !== run.key;
    for (const stage of request ? namedStages(request) : []) superseded ||= await judgeRun(db, analyses, stage);
  }
  await db.run.updateMany({ where: { id }, data: { superseded, judgedIn: run.state } });
  return superseded;
}

/**
 * Notes another input that leads to a stored run. The run is current for whoever finds it, so if it was outdated, the
 * inputs that lead elsewhere by now are forgotten.
 */
export async function noteAsked(
  db: Database,
  id: number,
  { request, wasOutdated }: { request: RunRequest; wasOutdated: boolean },
): Promise<void> {
  const { digest, input, datasets } = askedInputOf(request);
  const added = await db.$executeRaw`
    INSERT INTO "AskedInput" ("runId", digest, input, datasets)
    SELECT id, ${digest}, ${JSON.stringify(input)}::jsonb, ${JSON.stringify(datasets)}::jsonb FROM "Run"
    WHERE id = ${id} AND NOT EXISTS (SELECT FROM "AskedInput" WHERE "runId" = ${id} AND digest = ${digest})
    FOR KEY SHARE ON CONFLICT DO NOTHING`;
  if (!wasOutdated) return;
  const { count } = await db.askedInput.deleteMany({ where: { runId: id, digest: { not: digest } } });
  if (added + count === 0) return;
  await db.$executeRaw`
    WITH RECURSIVE resting AS (
      SELECT ${id}::int AS id UNION SELECT s."runId" FROM "RunStage" s JOIN resting ON s."stageId" = resting.id)
    UPDATE "Run" SET "judgedIn" = NULL WHERE id IN (SELECT id FROM resting)`;
}
