import {
  requireAnnotationSet,
  requireCollection,
  requireDataset,
  requireOntology,
  requireStudy,
} from '../catalog/lookUp.js';
import type { Prisma } from '../generated/prisma/client.js';
import { OntomicsError } from '../OntomicsError.js';
import type { Database, Store } from '../store/Store.js';
import { counted, inProse } from '../wording.js';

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

async function deleteRuns(db: Database, ids: number[]): Promise<void> {
  await db.$executeRaw`DELETE FROM "RunStage" WHERE "runId" = ANY(${ids})`;
  // The run before its task, which is the order in which a worker that is writing the result locks them.
  await db.$executeRaw`DELETE FROM "Run" WHERE id = ANY(${ids})`;
  await db.$executeRaw`DELETE FROM "Task" WHERE id = ANY(${ids})`;
}

export function deleteRun(store: Store, id: number, { dependents }: { dependents: boolean }): Promise<void> {
  return store.transaction(async (db) => {
    const ids = await withDependents(db, { id });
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
  /** What goes with it, or is it. */
  datasets?: Prisma.DatasetWhereInput;
  annotationSets?: Prisma.AnnotationSetWhereInput;
  collectionIds?: { has: number };
  remove: () => Promise<unknown>;
}

const TARGETS = {
  async study(db, name) {
    const { id } = await requireStudy(db, name);
    return { datasets: { studyId: id }, remove: () => db.study.delete({ where: { id } }) };
  },
  async dataset(db, name) {
    const { id } = await requireDataset(db, name);
    return { datasets: { id }, remove: () => db.dataset.delete({ where: { id } }) };
  },
  async ontology(db, name) {
    const { id } = await requireOntology(db, name);
    return { annotationSets: { ontologyId: id }, remove: () => db.ontology.delete({ where: { id } }) };
  },
  async 'annotation set'(db, name) {
    const { id } = await requireAnnotationSet(db, name);
    return { annotationSets: { id }, remove: () => db.annotationSet.delete({ where: { id } }) };
  },
  async collection(db, name) {
    const { id } = await requireCollection(db, name);
    return { collectionIds: { has: id }, remove: () => db.collection.delete({ where: { id } }) };
  },
} satisfies Record<string, (db: Database, name: string) => Promise<Target>>;

/** Deletes something that was imported, with all that is part of it and every run that read it. */
export function deleteImported(
  store: Store,
  kind: keyof typeof TARGETS,
  { name, dryRun }: { name: string; dryRun: boolean },
): Promise<Deletion> {
  return store.transaction(async (db) => {
    const target: Target = await TARGETS[kind](db, name);
    const datasets = target.datasets ? await db.dataset.findMany({ where: target.datasets }) : [];
    const sets = target.annotationSets ? await db.annotationSet.findMany({ where: target.annotationSets }) : [];
    const runIds = await withDependents(db, {
      dataset: target.datasets,
      annotationSet: target.annotationSets,
      collectionIds: target.collectionIds,
    });
    if (!dryRun) {
      await deleteRuns(db, runIds);
      await target.remove();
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
