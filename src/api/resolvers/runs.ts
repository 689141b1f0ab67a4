import { METHOD_VERSIONS } from '../../analyses/analyses.js';
import type { Methods, QueryRunsArgs, Resolvers } from '../../generated/graphql.js';
import type * as Stored from '../../generated/prisma/client.js';
import type { Connection, Context } from '../../resolving/Context.js';
import { idOf, taskError } from '../../resolving/fields.js';
import { loadAskedInputs } from '../../runs/askedInputs.js';
import { cancelTask } from '../../runs/cancelTask.js';
import { deleteRun } from '../../runs/deletion.js';
import { unjudgedRuns } from '../../runs/outdatedRuns.js';
import { requireQueueRoom } from '../../runs/requireQueueRoom.js';
import { retryRun } from '../../runs/retryRun.js';
import { readsDataset, runList, type StoredRun } from '../../runs/taskLists.js';
import { updateRun } from '../../runs/updateRun.js';
import { sql } from '../../store/pagedList.js';
import { fromJson } from '../../store/Store.js';
import { awaitTask, findTask, followTask, requireTask, requireWait } from '../followTask.js';
import { areSmallDatasets, planAside } from '../planning/planAside.js';
import { makeTitles, typeNameOf } from '../titles/makeTitles.js';

export type RunModel = StoredRun;
export type ProvenanceModel = StoredRun & Omit<Stored.RunRecord, 'plan' | 'methods'>;

/** `DIFFERENTIAL_EXPRESSION` is served as `DifferentialExpressionRun`. */
export const runTypeOf = ({ analysis }: StoredRun): never => `${typeNameOf(analysis)}Run` as never;

/** Whether each of these runs is outdated. */
export async function judge({ store }: Context, ids: number[]): Promise<boolean[]> {
  if (ids.length === 0) return [];
  const runs = await store.db.run.findMany({ where: { id: { in: ids } }, select: { datasetIds: true } });
  const isBrief = await areSmallDatasets(store.db, { id: { in: [...new Set(runs.flatMap((run) => run.datasetIds))] } });
  return planAside(store, 'judgeRuns', ids, { isBrief });
}

async function listRuns(
  args: QueryRunsArgs,
  context: Context,
  owner?: { datasetId: number },
): Promise<Connection<StoredRun>> {
  if (args.filter.outdated != null) await judge(context, await unjudgedRuns(context.db, METHOD_VERSIONS));
  const list = runList(METHOD_VERSIONS, args.filter);
  const where = [...list.where, owner && readsDataset(sql`owner."datasetId"`)];
  return context.connection({ ...list, where }, owner ?? {}, args);
}

export const runResolvers: Resolvers = {
  Query: {
    run: async (_, { id, wait }, context) => awaitTask(context, await findTask(context, 'run', id), requireWait(wait)),
    runs: (_, args, context) => listRuns(args, context),
  },
  Dataset: {
    runs: ({ id }, args, context) => listRuns(args, context, { datasetId: id }),
  },
  Deletion: {
    storedRuns: ({ runIds }, args, context) =>
      context.connection({ ...runList(METHOD_VERSIONS), where: [sql`t.id = ANY(${runIds})`] }, {}, args),
  },
  Mutation: {
    async updateRun(_, { id, changes }, context) {
      await updateRun(context.db, (await requireTask(context, 'run', id)).id, changes);
      return requireTask(context, 'run', id);
    },
    async cancelRun(_, { id }, context) {
      await cancelTask(context.store, (await requireTask(context, 'run', id)).id);
      return requireTask(context, 'run', id);
    },
    async retryRun(_, { id }, context) {
      const run = await requireTask(context, 'run', id);
      if (run.status === 'FAILED' || run.status === 'CANCELLED') {
        context.budget.countRun();
        await requireQueueRoom(context.db);
      }
      await retryRun(context.store, run.id);
      return (await awaitTask(context, await requireTask(context, 'run', id), 0))!;
    },
    async deleteRun(_, { id, dependents }, context) {
      await deleteRun(context.store, (await requireTask(context, 'run', id)).id, { dependents });
      return id;
    },
  },
  Subscription: {
    runChanged: {
      subscribe: async (_, { id }, context) => followTask(context, await requireTask(context, 'run', id)),
      resolve: (state: StoredRun) => state,
    },
  },
  Run: {
    __resolveType: runTypeOf,
    id: idOf('run'),
    title: ({ id, givenTitle }, _, { batches, db }) =>
      givenTitle ?? batches.load('titles', id, (ids) => makeTitles(db, ids)),
    error: taskError,
    outdated: ({ id, outdated }, _, context) =>
      outdated ?? context.batches.load('verdicts', id, (ids) => judge(context, ids)),
    annotations: ({ annotationSetId: id }, _, { batches }) =>
      id === null ? null : batches.row('AnnotationSet', { id }),
    async stages({ id }, _, context) {
      const stages = await context.batches.rows('RunStage', { runId: id }, sql`role`);
      return Promise.all(stages.map(async ({ stageId }) => (await context.run(stageId))!));
    },
    async methods({ id, status }, _, { batches, db }) {
      if (status !== 'SUCCEEDED') return null;
      const [{ methods }] = await batches.loadGroup(
        'methods',
        id,
        (ids) => db.runRecord.findMany({ where: { runId: { in: ids } }, select: { runId: true, methods: true } }),
        ({ runId }) => runId,
      );
      return fromJson<Methods>(methods);
    },
    async provenance(run, _, { batches, db }) {
      const [record] = await batches.loadGroup(
        'run records',
        run.id,
        (ids) => db.runRecord.findMany({ where: { runId: { in: ids } }, omit: { plan: true, methods: true } }),
        ({ runId }) => runId,
      );
      return { ...run, ...record };
    },
  },
  Provenance: {
    methodVersion: ({ methodVersions, analysis }) => fromJson<Record<string, number>>(methodVersions)[analysis],
    async askedInput({ id }, _, { batches, db }) {
      const [first] = await batches.loadGroup(
        'asked inputs',
        id,
        (ids) => loadAskedInputs(db, ids),
        ({ runId }) => runId,
      );
      return first.input;
    },
    attempts: ({ attempt }) => attempt,
    seconds: ({ startedAt, finishedAt }) =>
      startedAt && finishedAt && (finishedAt.getTime() - startedAt.getTime()) / 1000,
  },
};
