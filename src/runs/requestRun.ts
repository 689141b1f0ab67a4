import { PROGRAM_VERSION } from '../base/packageFiles.js';
import { type Database, type Store, toJson } from '../store/Store.js';
import type { RunRequest } from './Analysis.js';
import { askedInputOf, datasetsOf } from './askedInputs.js';
import { dispatchTasks } from './dispatchTasks.js';
import { methodVersionsOf, plannedState } from './outdatedRuns.js';
import { requireFeasible } from './requireFeasible.js';
import { requireQueueRoom } from './requireQueueRoom.js';
import { requeueRun } from './retryRun.js';
import { namedStages, runKey, type RunSource, withStages } from './runKey.js';
import { takeTurn } from './takeTurn.js';

async function findRunId(db: Database, key: string): Promise<number | null> {
  return (await db.run.findUnique({ where: { key }, select: { id: true } }))?.id ?? null;
}

async function sourcesOf(
  db: Database,
  { dataset, annotationSet, collections = [], attributes }: RunRequest,
): Promise<RunSource[]> {
  const ontology = annotationSet && (await db.ontology.findUnique({ where: { id: annotationSet.ontologyId } }));
  const source = (kind: RunSource['kind'], name?: string, digest?: string | null): RunSource[] =>
    name && digest ? [{ kind, name, digest }] : [];
  return [
    ...source('DATASET', dataset?.name, dataset?.digest),
    ...source('PROBE_MAP', dataset?.name, dataset?.probeMapDigest),
    ...attributes.flatMap(({ name, digest }) => source('ATTRIBUTE', name, digest)),
    ...source('ANNOTATIONS', annotationSet?.name, annotationSet?.digest),
    ...source('ONTOLOGY', ontology?.name, ontology?.digest),
    ...collections.flatMap(({ name, digest }) => source('COLLECTION', name, digest)),
  ];
}

/** With those of its stages, each once. */
async function allSourcesOf(db: Database, request: RunRequest): Promise<RunSource[]> {
  const sources = new Map<string, RunSource>();
  for (const part of withStages(request)) {
    for (const source of await sourcesOf(db, part)) sources.set(JSON.stringify(source), source);
  }
  return [...sources.values()];
}

/** With those of the runs that it names by id. */
async function allDatasetIds(db: Database, request: RunRequest): Promise<number[]> {
  const named = await db.run.findMany({ where: { id: { in: namedStages(request) } }, select: { datasetIds: true } });
  return [...new Set([...datasetsOf(request).map(({ id }) => id), ...named.flatMap(({ datasetIds }) => datasetIds)])];
}

async function findOrCreateRun(
  db: Database,
  request: RunRequest,
  methodVersions: Record<string, number>,
): Promise<number> {
  const key = runKey(request);
  const existing = await findRunId(db, key);
  if (existing !== null) return existing;

  const stages = [];
  for (const [role, stage] of Object.entries(request.stages)) {
    const stageId = typeof stage === 'number' ? stage : await findOrCreateRun(db, stage, methodVersions);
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
    sources: toJson(await allSourcesOf(db, request)),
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
      collectionIds: request.collections?.map((collection) => collection.id) ?? [],
      datasetIds: await allDatasetIds(db, request),
      judgedIn: plannedState(request, methodVersions),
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

/** Creates the run for a request, with its stages and their jobs, unless an equal request has just done so. */
export async function requestRun(
  store: Store,
  request: RunRequest,
  methodVersions: Record<string, number>,
): Promise<number> {
  for (const part of withStages(request)) {
    requireFeasible(part.cost);
    await part.check?.();
  }
  return store.transaction(async (db) => {
    // Requests take turns here, so that of equal ones all but the first find its run, and the queue is counted exactly.
    await takeTurn(db);
    if ((await findRun(db, request)) === null) await requireQueueRoom(db);
    const id = await findOrCreateRun(db, request, methodVersions);
    await dispatchTasks(db);
    return id;
  });
}
