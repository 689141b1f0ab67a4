import { OntomicsError } from '../base/OntomicsError.js';
import { keyOf } from '../base/publicIds.js';
import { requireRange } from '../base/requireInput.js';
import type { Task } from '../generated/prisma/client.js';
import type { Context } from '../resolving/Context.js';
import { isUnfinished } from '../runs/TaskWatcher.js';

const MAX_WAIT_SECONDS = 60;

type Kind = 'run' | 'import';
type Found<Of extends Kind> = NonNullable<Awaited<ReturnType<Context[Of]>>>;

export async function findTask<Of extends Kind>(
  context: Context,
  kind: Of,
  id: string,
): Promise<Found<Of> | undefined> {
  const key = keyOf(kind, id);
  return key?.length === 1 ? ((await context[kind](key[0])) as Found<Of> | undefined) : undefined;
}

export async function requireTask<Of extends Kind>(context: Context, kind: Of, id: string): Promise<Found<Of>> {
  const task = await findTask(context, kind, id);
  if (!task) throw new OntomicsError('NOT_FOUND', `There is no ${kind} "${id}".`);
  return task;
}

export function requireWait(seconds: number): number {
  return Math.min(requireRange('wait', seconds, 0), MAX_WAIT_SECONDS);
}

/** The run or import as it is once it has ended, or the seconds have passed. */
export async function awaitTask<Stored extends Task>(
  { services, signal }: Context,
  task: Stored | undefined,
  seconds: number,
): Promise<Stored | undefined> {
  if (!task || !isUnfinished(task)) return task;
  services.onAwaited(task.id);
  if (seconds === 0) return task;
  const impatience = new AbortController();
  const giveUp = (): void => impatience.abort();
  const timer = setTimeout(giveUp, seconds * 1000);
  signal.addEventListener('abort', giveUp);
  try {
    const last = await services.watcher.waitFor(task.id, impatience.signal);
    if (last !== 'deleted') return { ...task, ...last };
    throw new OntomicsError('NOT_FOUND', `The ${task.kind === 'IMPORT' ? 'import' : 'run'} was deleted.`);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', giveUp);
  }
}

/** The task's states for a subscription. A generator cannot be ended while it waits, so leaving wakes it first. */
export function followTask<Stored extends Task>({ services }: Context, task: Stored): AsyncIterableIterator<Stored> {
  const left = new AbortController();
  const states = services.watcher.states(task.id, left.signal);
  return {
    async next() {
      const state = await states.next();
      return state.done ? { done: true, value: undefined } : { value: { ...task, ...state.value } };
    },
    async return() {
      left.abort();
      await states.return(undefined);
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
