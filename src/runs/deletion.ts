import { OntomicsError } from '../base/OntomicsError.js';
import { publicId } from '../base/publicIds.js';
import { counted, inProse } from '../base/wording.js';
import {
  requireAnnotationSet,
  requireCollection,
  requireDataset,
  requireOntology,
  requireOrthologues,
  requireResults,
  requireStudy,
} from '../catalog/lookUp.js';
import { Prisma } from '../generated/prisma/client.js';
import { deletedMeanwhile } from '../store/databaseErrors.js';
import { deleteInSteps } from '../store/disk/deleteInSteps.js';
import { sql } from '../store/pagedList.js';
import type { Database, Store } from '../store/Store.js';
import { DELETION_CHANNEL } from './TaskWatcher.js';

/** A step of a delete touches about 8 MiB. */
const ROWS_PER_STEP = { Run: 2, MatrixBlock: 4, DatasetRow: 20_000, Gene: 1000, Term: 2000 };

/** What a delete takes, or would take. */
export interface Deletion {
  deleted: boolean;
  summary: string;
  datasets: string[];
  annotationSets: string[];
  runIds: number[];
}

/** These runs, and all that rest on them. */
async function withDependents(db: Database, where: Prisma.RunWhereInput): Promise<number[]> {
  const ids = (await db.run.findMany({ where, select: { id: true } })).map((run) => run.id);
  const runs = await db.$queryRaw<{ id: number }[]>`
    WITH RECURSIVE doomed AS (
      SELECT unnest(${ids}::int[]) AS id UNION SELECT s."runId" FROM "RunStage" s JOIN doomed ON s."stageId" = doomed.id)
    SELECT id FROM doomed ORDER BY id`;
  return runs.map((run) => run.id);
}

/** The same, locked, so that no run can come to rest on them meanwhile. */
async function lockWithDependents(db: Database, where: Prisma.RunWhereInput): Promise<number[]> {
  for (let locked: number[] = []; ;) {
    const ids = await withDependents(db, where);
    if (ids.join() === locked.join()) return ids;
    // The run before its task, which is the order in which a worker that is writing the result locks them.
    await lockRows(db, 'Run', ids);
    await lockRows(db, 'Task', ids);
    locked = ids;
  }
}

function deleteWhere(db: Database, model: keyof typeof ROWS_PER_STEP, column: string, ids: number[]): Promise<void> {
  const where = sql`${Prisma.raw(`"${column}"`)} = ANY(${ids})`;
  return deleteInSteps(db, Prisma.raw(`"${model}"`), where, ROWS_PER_STEP[model]);
}

async function lockRows(db: Database, model: Prisma.ModelName, ids: number[]): Promise<void> {
  await db.$executeRaw`SELECT FROM ${Prisma.raw(`"${model}"`)} WHERE id = ANY(${ids}) FOR UPDATE`;
}

/** Every delete begins with this, once it has its locks. From here on it would lose too much by making way. */
async function deleteRuns(db: Database, ids: number[]): Promise<void> {
  await db.$executeRaw`SET LOCAL lock_timeout = 0`;
  await db.$executeRaw`SELECT pg_notify(${DELETION_CHANNEL}, '')`;
  await db.$executeRaw`DELETE FROM "RunStage" WHERE "runId" = ANY(${ids})`;
  await deleteWhere(db, 'Run', 'id', ids);
  await db.$executeRaw`DELETE FROM "Task" WHERE id = ANY(${ids})`;
}

export function deleteRun(store: Store, id: number, { dependents }: { dependents: boolean }): Promise<void> {
  return store.transaction(async (db) => {
    const ids = await lockWithDependents(db, { id });
    if (ids.length > 1 && !dependents) {
      const others = counted(ids.length - 1, 'other run');
      throw new OntomicsError(
        'IN_USE',
        `This run is a stage of ${others}. Set \`dependents: true\` to delete them too.`,
      );
    }
    await deleteRuns(db, ids);
  });
}

interface Target {
  model: Prisma.ModelName;
  id: number;
  /** What goes with it, or is it. */
  datasets?: Prisma.DatasetWhereInput;
  annotationSets?: Prisma.AnnotationSetWhereInput;
}

const TARGETS = {
  async study(db, name) {
    const { id } = await requireStudy(db, name);
    return { model: 'Study', id, datasets: { studyId: id } };
  },
  async dataset(db, name) {
    const { id } = await requireDataset(db, name);
    return { model: 'Dataset', id, datasets: { id } };
  },
  async ontology(db, name) {
    const { id } = await requireOntology(db, name);
    return { model: 'Ontology', id, annotationSets: { ontologyId: id } };
  },
  async 'annotation set'(db, name) {
    const { id } = await requireAnnotationSet(db, name);
    return { model: 'AnnotationSet', id, annotationSets: { id } };
  },
  async collection(db, name) {
    const { id } = await requireCollection(db, name);
    return { model: 'Collection', id };
  },
  results: async (db, name) => ({ model: 'ImportedResults', id: (await requireResults(db, name)).id }),
  orthologues: async (db, name) => ({ model: 'Orthologues', id: (await requireOrthologues(db, name)).id }),
} satisfies Record<string, (db: Database, name: string) => Promise<Target>>;

const idsOf = (rows: { id: number }[]): number[] => rows.map(({ id }) => id);

/** Deletes something that was imported, with all that is part of it and every run that read it. */
export function deleteImported(
  store: Store,
  kind: keyof typeof TARGETS,
  { name, dryRun }: { name: string; dryRun: boolean },
): Promise<Deletion> {
  return store.transaction(async (db) => {
    const target: Target = await TARGETS[kind](db, name);
    if (!dryRun) await lockRows(db, target.model, [target.id]);
    const datasets = target.datasets ? await db.dataset.findMany({ where: target.datasets }) : [];
    const sets = target.annotationSets ? await db.annotationSet.findMany({ where: target.annotationSets }) : [];
    if (!dryRun) {
      await lockRows(db, 'Dataset', idsOf(datasets));
      await lockRows(db, 'AnnotationSet', idsOf(sets));
    }
    const read = [
      publicId(kind, target.id),
      ...datasets.map(({ id }) => publicId('dataset', id)),
      ...sets.map(({ id }) => publicId('annotations', id)),
    ];
    const runIds = await (dryRun ? withDependents : lockWithDependents)(db, {
      OR: [
        { datasetId: { in: idsOf(datasets) } },
        { annotationSetId: { in: idsOf(sets) } },
        { alsoReads: { hasSome: read } },
      ],
    });
    if (!dryRun) {
      await deleteRuns(db, runIds);
      // The bulk goes in steps; the rest follows the target.
      await deleteWhere(db, 'MatrixBlock', 'datasetId', idsOf(datasets));
      await deleteWhere(db, 'DatasetRow', 'datasetId', idsOf(datasets));
      await deleteWhere(db, 'Gene', 'annotationSetId', idsOf(sets));
      if (kind === 'ontology') await deleteWhere(db, 'Term', 'ontologyId', [target.id]);
      const removed = await db.$executeRaw`DELETE FROM ${Prisma.raw(`"${target.model}"`)} WHERE id = ${target.id}`;
      if (removed === 0) throw deletedMeanwhile();
    }
    const samples = datasets.reduce((sum, dataset) => sum + dataset.sampleCount, 0);
    const parts = [
      kind === 'study' && counted(datasets.length, 'dataset'),
      kind === 'ontology' && counted(sets.length, 'annotation set'),
      target.datasets && counted(samples, 'sample'),
      counted(runIds.length, 'run'),
    ].filter((part) => typeof part === 'string');
    return {
      deleted: !dryRun,
      summary: `${dryRun ? 'Would delete' : 'Deleted'} the ${kind} "${name}" with ${inProse(parts)}.`,
      datasets: datasets.map((dataset) => dataset.name),
      annotationSets: sets.map((set) => set.name),
      runIds,
    };
  });
}
