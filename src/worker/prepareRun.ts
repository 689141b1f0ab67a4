import { ANALYSES } from '../analyses/analyses.js';
import { saveMethods } from '../analyses/common/saveMethods.js';
import { OntomicsError } from '../base/OntomicsError.js';
import { type Progress, startPart } from '../base/Progress.js';
import { readSettings } from '../base/settings.js';
import { Threads } from '../base/Threads.js';
import type { Analysis, DividedAnalysis, RunContext, SaveResult } from '../runs/Analysis.js';
import type { Attempt, Completion } from '../runs/attempts.js';
import { findParts, PROGRESS_SHARES, storeDivision } from '../runs/parts.js';
import { readPartData, writePartData } from '../store/partData.js';
import { fromJson, type Store } from '../store/Store.js';

/** Starting a thread takes longer than a small run's work on it, and what such a run leaves there is little. */
const SMALL_RUN = { bytes: 256 * 2 ** 20, idleMs: 30_000 };
const THREADS = {
  large: new Threads(readSettings().threads),
  small: new Threads(readSettings().threads, SMALL_RUN.idleMs),
};

/** A process often does several parts of one run in a row. */
let lastShared: { taskId: number; value: unknown } | null = null;

interface OpenRun<Kind = (typeof ANALYSES)[number]> {
  analysis: Kind;
  plan: unknown;
  context: RunContext;
}

type DividedRun = OpenRun<DividedAnalysis<never, unknown>>;

async function openRun(store: Store, { id, parentId, expectedBytes }: Attempt, progress: Progress): Promise<OpenRun> {
  const [runId, threads] = [parentId ?? id, expectedBytes < SMALL_RUN.bytes ? THREADS.small : THREADS.large];
  const run = await store.db.run.findUniqueOrThrow({
    where: { id: runId },
    include: { record: { select: { plan: true } }, stages: true },
  });
  const version = fromJson<Record<string, number>>(run.methodVersions)[run.analysis];
  const analysis = ANALYSES.find((known) => known.name === run.analysis && known.version === version);
  if (!analysis) {
    throw new OntomicsError('OUTDATED', 'The method has changed since this run was requested. Ask for it again.');
  }
  const stages = Object.fromEntries(run.stages.map(({ role, stageId }) => [role, stageId]));
  return { analysis, plan: run.record!.plan, context: { store, threads, runId, stages, progress } };
}

function upTo(fraction: number, context: RunContext): RunContext {
  return { ...context, progress: startPart(context.progress, 0, fraction) };
}

function storing({ analysis, plan, context }: OpenRun, save: SaveResult): Completion {
  context.progress(0.95, 'Storing the result');
  return {
    async write(db) {
      await save(db);
      await saveMethods(db, context.runId, (summary, sources) => analysis.describe(plan, summary, sources));
    },
  };
}

async function compute(run: OpenRun<Analysis<never, unknown>>): Promise<Completion> {
  return storing(run, await run.analysis.compute(run.plan, upTo(0.95, run.context)));
}

async function divide({ analysis, plan, context }: DividedRun): Promise<Completion> {
  const division = await analysis.divide(plan, upTo(PROGRESS_SHARES.dividing, context));
  return { write: (db) => storeDivision(db, context.runId, division), divides: true };
}

async function computePart({ analysis, plan, context }: DividedRun, taskId: number): Promise<Completion> {
  const { store, runId } = context;
  const input = await readPartData(store, { taskId, role: 'INPUT' });
  const { combinationId } = await findParts(store.db, runId);
  if (lastShared?.taskId !== combinationId) {
    lastShared = null;
    lastShared = { taskId: combinationId, value: await readPartData(store, { taskId: combinationId, role: 'SHARED' }) };
  }
  const output = await analysis.computePart(plan, { shared: lastShared.value, input }, context);
  return { write: (db) => writePartData(db, { taskId, role: 'OUTPUT' }, output) };
}

async function combine(run: DividedRun, taskId: number): Promise<Completion> {
  const { store, runId } = run.context;
  const { partIds } = await findParts(store.db, runId);
  const kept = await readPartData(store, { taskId, role: 'INPUT' });
  const outputs = [];
  for (const partId of partIds) outputs.push(await readPartData(store, { taskId: partId, role: 'OUTPUT' }));
  return storing(run, await run.analysis.combine(run.plan, { kept, outputs }, upTo(0.95, run.context)));
}

/** Computes a run, or one step of a divided run, and returns what stores the outcome. */
export async function prepareRun(store: Store, attempt: Attempt, progress: Progress): Promise<Completion> {
  const { id, kind } = attempt;
  const { analysis, ...run } = await openRun(store, attempt, progress);
  if (kind !== 'PART') {
    lastShared = null;
    progress(0, 'Loading');
  }
  if (!isDivided(analysis)) return compute({ analysis, ...run });
  const step = kind === 'RUN' ? divide : kind === 'PART' ? computePart : combine;
  return step({ analysis, ...run }, id);
}

function isDivided(analysis: OpenRun['analysis']): analysis is DividedAnalysis<never, unknown> {
  return 'divide' in analysis;
}
