import { PROGRAM_VERSION } from '../base/packageFiles.js';
import { type Database, type Store, toJson } from '../store/Store.js';
import type { RunRequest } from './Analysis.js';
import { askedInputOf, datasetsOf } from './askedInputs.js';
import { dispatchTasks } from './dispatchTasks.js';
import { methodVersionsOf, plannedState } from './outdatedRuns.js';
import { requireFeasible } from './requireFeasible.js';
import { requireQueueRoom } from './requireQueueRoom.js';
import { requeueRun } from './retryRun.js';
import { namedStages, readBy, runKey, type RunSource, sourceId, withStages } from './runKey.js';
import { takeTurn } from './takeTurn.js';

interface Origin {
  methodVersions: Record<string, number>;
  startedBy: string | null;
}

async function findRunId(db: Database, key: string): Promise<number | null> {
  return (await db.run.findUnique({ where: { key }, select: { id: true } }))?.id ?? null;
}

/** What a request and its stages read, each once. */
async function sourcesOf(db: Database, request: RunRequest): Promise<RunSource[]> {
  const sources = new Map<string, RunSource>();
  const add = (kind: RunSource['kind'], { name, digest }: { name: string; digest: string | null }): unknown =>
    digest && sources.set(JSON.stringify([kind, name, digest]), { kind, name, digest });
  for (const part of withStages(request)) {
    for (const source of readBy(part)) {
      add(source.kind, source);
      if (source.kind === 'ANNOTATIONS')
        add('ONTOLOGY', await db.ontology.findUniqueOrThrow({ where: { id: source.ontologyId } }));
      if (source.kind !== 'DATASET') continue;
      add('PROBE_MAP', { ...source, digest: source.probeMapDigest });
      for (const attribute of part.attributes) add('ATTRIBUTE', attribute);
    }
  }
  return [...sources.values()];
}

/** With those of the runs that it names by id. */
async function allDatasetIds(db: Database, request: RunRequest): Promise<number[]> {
  const named = await db.run.findMany({ where: { id: { in: namedStages(request) } }, select: { datasetIds: true } });
  return [...new Set([...datasetsOf(request).map(({ id }) => id), ...named.flatMap(({ datasetIds }) => datasetIds)])];
}

async function findOrCreateRun(db: Database, request: RunRequest, origin: Origin): Promise<number> {
  const key = runKey(request);
  const existing = await findRunId(db, key);
  if (existing !== null) return existing;

  const stages = [];
  for (const [role, stage] of Object.entries(request.stages)) {
    const stageId = typeof stage === 'number' ? stage : await findOrCreateRun(db, stage, origin);
    await requeueRun(db, stageId);
    stages.push({ role, stageId });
  }
  const { seconds: expectedSeconds, bytes: expectedBytes } = request.cost;
  const { id } = await db.task.create({ data: { kind: 'RUN', expectedSeconds, expectedBytes } });
  const { analysis, input, plan, seed, dataset, annotationSet, attributes } = request;
  const record = {
    input: toJson(input),
    plan: toJson(plan as object),
    seed,
    sources: toJson(await sourcesOf(db, request)),
    attributes: attributes.map(({ name, kind, values }) => ({ name, kind, values })),
    programVersion: PROGRAM_VERSION,
  };
  await db.run.create({
    data: {
      id,
      key,
      analysis: analysis.name,
      datasetId: dataset?.id,
      annotationSetId: annotationSet?.id,
      methodVersions: methodVersionsOf(withStages(request).map(({ analysis }) => analysis)),
      alsoReads: request.alsoReads?.map(sourceId) ?? [],
      datasetIds: await allDatasetIds(db, request),
      judgedIn: plannedState(request, origin.methodVersions),
      startedBy: origin.startedBy,
      askedInputs: { create: askedInputOf(request) },
      stages: { createMany: { data: stages } },
      record: { create: record },
    },
  });
  return id;
}

/** The id of the stored run for a request. */
export function findRun(db: Database, request: RunRequest): Promise<number | null> {
  return findRunId(db, runKey(request));
}

/** The checks that are made only before a run is created. */
export async function checkRequest(request: RunRequest): Promise<void> {
  for (const part of withStages(request)) {
    requireFeasible(part.cost);
    await part.check?.();
  }
}

/** Creates the run for a request, with its stages and their jobs, unless an equal request has just done so. */
export async function requestRun(
  store: Store,
  request: RunRequest,
  methodVersions: Record<string, number>,
  startedBy: string | null = null,
): Promise<number> {
  await checkRequest(request);
  return store.transaction(async (db) => {
    // Requests take turns here, so that of equal ones all but the first find its run, and the queue is counted exactly.
    await takeTurn(db);
    if ((await findRun(db, request)) === null) await requireQueueRoom(db);
    const id = await findOrCreateRun(db, request, { methodVersions, startedBy });
    await dispatchTasks(db);
    return id;
  });
}
