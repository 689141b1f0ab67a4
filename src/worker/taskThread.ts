// The thread of a task process: it does each attempt that it is sent, and reports its progress and outcome.
import { inspect } from 'node:util';
import { parentPort } from 'node:worker_threads';
import type { Progress } from '../base/Progress.js';
import { type Attempt, completeAttempt, type Completion } from '../runs/attempts.js';
import { explainForUser } from '../store/databaseErrors.js';
import { Store } from '../store/Store.js';
import { type Assignment, OUT_OF_MEMORY, type Outcome, type ProgressReport } from './messages.js';
import { prepareImport, refreshStatistics } from './prepareImport.js';
import { prepareRun } from './prepareRun.js';

const PROGRESS_STEP = 0.002;
const port = parentPort!;

function reportProgress(): Progress {
  let last: ProgressReport = { fraction: 0, step: null };
  return (fraction, step) => {
    if (fraction - last.fraction < PROGRESS_STEP && (step ?? last.step) === last.step) return;
    last = { fraction: Math.min(fraction, 0.99), step: step ?? last.step };
    port.postMessage(last);
  };
}

function isOutOfMemory(error: unknown): boolean {
  if (error instanceof RangeError) return /allocation failed|Invalid (typed )?array length/.test(error.message);
  return (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';
}

function describeFailure(error: unknown): Outcome {
  const explained = explainForUser(error);
  if (explained) return { kind: 'failed', failure: { code: explained.code, message: explained.message } };
  if (isOutOfMemory(error)) return OUT_OF_MEMORY;
  const message = "Something went wrong; see the worker's log.";
  return { kind: 'failed', failure: { code: 'INTERNAL_SERVER_ERROR', message }, fault: inspect(error) };
}

async function prepare(store: Store, attempt: Attempt, progress: Progress): Promise<Completion> {
  if (attempt.kind !== 'IMPORT') return prepareRun(store, attempt, progress);
  const save = await prepareImport(store, attempt.id, progress);
  return { write: (db) => save(db).then(() => refreshStatistics(db, attempt.id)) };
}

async function perform(store: Store, attempt: Attempt): Promise<Outcome> {
  let breaks = 0;
  const awaitDatabase = async (): Promise<void> => {
    await store.despiteOutages(() => store.pool.query('SELECT'));
    ({ breaks } = store);
  };
  try {
    await awaitDatabase();
    const completion = await prepare(store, attempt, reportProgress());
    // Hours of computing are not thrown away because the database is restarting at their end.
    await awaitDatabase();
    await completeAttempt(store, attempt, completion);
    return { kind: 'succeeded' };
  } catch (error) {
    return store.breaks > breaks ? { kind: 'disconnected' } : describeFailure(error);
  }
}

let store: Store | undefined;
port.on('message', ({ storeUrl, attempt }: Assignment) => {
  store ??= new Store(storeUrl);
  void perform(store, attempt).then((outcome) => port.postMessage(outcome));
});
