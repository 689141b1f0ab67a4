import { inspect } from 'node:util';
import type { MessagePort } from 'node:worker_threads';
import { type ErrorCode, OntomicsError } from '../OntomicsError.js';
import type { Progress } from '../Progress.js';
import { type Attempt, succeedAttempt } from '../runs/attempts.js';
import { Store } from '../store/Store.js';
import { prepareImport, refreshStatistics } from './prepareImport.js';
import { prepareRun } from './prepareRun.js';

export interface ThreadTask {
  storeUrl: string;
  attempt: Attempt;
  progressPort: MessagePort;
}

export interface ProgressMessage {
  fraction: number;
  step: string | null;
}

/** Errors lose their class between threads, so a failure is returned as data. */
export interface ThreadFailure {
  code: ErrorCode;
  message: string;
  /** For the log, if it was no mistake of the user's. */
  fault?: string;
}

const PROGRESS_STEP = 0.002;
let store: Store | undefined;

function reportTo(port: MessagePort): Progress {
  let last: ProgressMessage = { fraction: 0, step: null };
  return (fraction, step) => {
    if (fraction - last.fraction < PROGRESS_STEP && (step ?? last.step) === last.step) return;
    last = { fraction: Math.min(fraction, 0.99), step: step ?? last.step };
    port.postMessage(last);
  };
}

/** Does a task, and stores its outcome and its success in one transaction, unless the attempt has lapsed. */
export default async function performTask({
  storeUrl,
  attempt,
  progressPort,
}: ThreadTask): Promise<ThreadFailure | null> {
  store ??= new Store(storeUrl);
  try {
    const prepare = attempt.kind === 'RUN' ? prepareRun : prepareImport;
    const save = await prepare(store, attempt.id, reportTo(progressPort));
    await store.transaction(async (db) => {
      await save(db);
      if (attempt.kind === 'IMPORT') await refreshStatistics(db);
      if (!(await succeedAttempt(db, attempt))) throw new Error('The attempt has lapsed.');
    });
    return null;
  } catch (error) {
    if (error instanceof OntomicsError) return { code: error.code, message: error.message };
    return error instanceof RangeError && /allocation failed|Invalid (typed )?array length/.test(error.message)
      ? { code: 'OUT_OF_MEMORY', message: 'The worker ran out of memory. Use fewer samples or genes.' }
      : {
          code: 'INTERNAL_SERVER_ERROR',
          message: "Something went wrong; see the server's log.",
          fault: inspect(error),
        };
  } finally {
    progressPort.close();
  }
}
