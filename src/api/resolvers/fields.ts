// Resolvers that several types share.
import { geneSetRows, type ListedRow } from '../../analyses/common/geneSets.js';
import { type ListedTermTest, termTestList } from '../../analyses/enrichment/termTestList.js';
import type { ErrorCode } from '../../base/OntomicsError.js';
import { publicId } from '../../base/publicIds.js';
import type { EnrichmentTermsArgs, GeneSetRowsArgs, PValue, RunError } from '../../generated/graphql.js';
import type { ResultRow, Task, Term } from '../../generated/prisma/client.js';
import type { Analysis } from '../../runs/Analysis.js';
import { requireQueueRoom } from '../../runs/requireQueueRoom.js';
import { markAsked } from '../../runs/retryRun.js';
import type { StoredRun } from '../../runs/taskLists.js';
import { hasRole } from '../access/roles.js';
import type { Connection, Context } from '../Context.js';
import { awaitTask, requireWait } from '../followTask.js';
import type { Result } from '../models/core.js';
import { isBriefInput, planAside } from '../planning/planAside.js';

const RETRYABLE: ErrorCode[] = ['STAGE_FAILED', 'OUT_OF_MEMORY', 'WORKER_LOST', 'DISK_FULL', 'INTERNAL_SERVER_ERROR'];

interface Positioned {
  runId: number;
  position: number;
}

export function idOf(kind: string): (stored: { id: number }) => string {
  return ({ id }) => publicId(kind, id);
}

export function positionedId(kind: string): (stored: Positioned) => string {
  return ({ runId, position }) => publicId(kind, runId, position);
}

export function resultId({ runId }: { runId: number }): string {
  return publicId('result', runId);
}

export function pValue(log10P: number, adjusted: number | null = null): PValue {
  return { p: 10 ** log10P, log10P, adjusted };
}

export function taskError({ errorCode: code, errorMessage: message }: Task): RunError | null {
  return code && message ? { code, message, retryable: RETRYABLE.includes(code as ErrorCode) } : null;
}

export function term({ termId }: { termId: number }, _args: unknown, { batches }: Context): Promise<Term> {
  return batches.row('Term', { id: termId });
}

export async function run({ runId }: { runId: number }, _args: unknown, context: Context): Promise<StoredRun> {
  return (await context.run(runId))!;
}

export function resultRow({ runId, position }: Positioned, _args: unknown, { batches }: Context): Promise<ResultRow> {
  return batches.row('ResultRow', { runId, position });
}

export function setRows(
  { runId, position }: Positioned,
  args: GeneSetRowsArgs,
  context: Context,
): Connection<ListedRow> {
  return context.connection(geneSetRows, [runId, position], args);
}

export function setTerms(
  { runId, position }: Positioned,
  args: EnrichmentTermsArgs,
  context: Context,
): Connection<ListedTermTest> {
  return context.connection(termTestList(args), [runId, position], args);
}

/** Starts a request's run, or makes one that was only another's stage a run in its own right. */
async function askFor(
  start: () => Promise<number>,
  stored: StoredRun | undefined,
  context: Context,
): Promise<StoredRun | undefined> {
  if (!stored) {
    context.budget.countRun();
    return context.run(await start());
  }
  if (stored.asked || stored.status === 'SUCCEEDED') return stored;
  if (stored.status === 'CANCELLED') {
    context.budget.countRun();
    await requireQueueRoom(context.db);
  }
  await markAsked(context.store, stored.id);
  return context.run(stored.id);
}

/** The query of an analysis: the stored run for its input, started if need be unless a reader asks. */
export function analysisQuery<Input extends object>(
  analysis: Pick<Analysis<Input, unknown>, 'name' | 'request'>,
): (
  root: unknown,
  args: { input: Input; start: boolean; wait: number },
  context: Context,
) => Promise<StoredRun | undefined> {
  return async (_root, { input, start, wait }, context) => {
    const seconds = requireWait(wait);
    const { store } = context;
    const mayStart = start && hasRole(context.caller, 'ANALYST');
    const asking = { analysis: analysis.name, input, isWanted: mayStart };
    const size = { isBrief: await isBriefInput(store.db, input) };
    const id = await planAside(store, 'lookUpRun', asking, size);
    const stored = id === null ? undefined : await context.run(id);
    const startRun = (): Promise<number> => planAside(store, 'startRun', asking, size);
    return awaitTask(context, mayStart ? await askFor(startRun, stored, context) : stored, seconds);
  };
}

/** The `result` of a run whose result is its summary. */
export function summaryResult<Summary>(
  run: StoredRun,
  _args: unknown,
  context: Context,
): Promise<Result<Summary>> | null {
  return run.status === 'SUCCEEDED' ? context.summary<Summary>(run.id) : null;
}
