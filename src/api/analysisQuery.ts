import { capitalized } from '../base/wording.js';
import type { Context } from '../resolving/Context.js';
import { requireQueueRoom } from '../runs/requireQueueRoom.js';
import { markAsked } from '../runs/retryRun.js';
import type { StoredRun } from '../runs/taskLists.js';
import { hasRole } from './access/roles.js';
import { awaitTask, requireWait } from './followTask.js';
import { isBriefInput, planAside } from './planning/planAside.js';
import { requireRanges } from './requireRanges.js';

interface AnalysisArguments {
  input: object;
  start: boolean;
  check?: boolean | null;
  wait: number;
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
export function analysisQuery(
  query: string,
  analysis: string,
): (root: unknown, args: AnalysisArguments, context: Context) => Promise<StoredRun | undefined> {
  return async (_root, { input, start, check, wait }, context) => {
    const seconds = requireWait(wait);
    requireRanges(`${capitalized(query)}Input`, input);
    const { store } = context;
    const mayStart = start && hasRole(context.caller, 'ANALYST');
    const asking = { analysis, input, isWanted: mayStart, startedBy: context.caller.name };
    const size = { isBrief: await isBriefInput(store.db, input) };
    const id = await planAside(store, 'lookUpRun', asking, size);
    const stored = id === null ? undefined : await context.run(id);
    if (check && !stored && !mayStart) {
      context.budget.countScan();
      await planAside(store, 'checkRun', asking, size);
    }
    const startRun = (): Promise<number> => planAside(store, 'startRun', asking, size);
    return awaitTask(context, mayStart ? await askFor(startRun, stored, context) : stored, seconds);
  };
}
