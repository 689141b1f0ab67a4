import { setTimeout as sleep } from 'node:timers/promises';
import { log, logFault } from '../base/log.js';
import {
  abandonAttempt,
  type Attempt,
  failAttempt,
  handBackAttempt,
  MOST_MISHAPS,
  sendHeartbeat,
} from '../runs/attempts.js';
import { gatherProgress } from '../runs/parts.js';
import type { Database, Store } from '../store/Store.js';
import type { Outcome, ProgressReport } from './messages.js';
import { StepClock } from './StepClock.js';
import type { TaskProcesses } from './TaskProcesses.js';

const HEARTBEAT_MS = 400;
/** An attempt also lapses by its own success, so its process has this long to say so and be kept. */
const REPORT_MS = 100;

/** Records an attempt's end, unless it has lapsed. A success has recorded itself. */
async function recordOutcome(db: Database, attempt: Attempt, outcome: Outcome): Promise<void> {
  switch (outcome.kind) {
    case 'succeeded':
      if (attempt.parentId) await gatherProgress(db, attempt.parentId);
      break;
    case 'failed':
      if ((await failAttempt(db, attempt, outcome.failure)) && outcome.fault) {
        logFault(`Task ${attempt.id} failed`, outcome.fault);
      }
      break;
    case 'disconnected': {
      const message = `Its connection to the database broke ${MOST_MISHAPS.losses} times; see PostgreSQL's log.`;
      await abandonAttempt(db, attempt, 'losses', { code: 'WORKER_LOST', message });
      break;
    }
    case 'crashed': {
      const advice =
        outcome.cause === 'SIGKILL'
          ? ', most likely for lack of memory. Use fewer samples or genes, or a larger worker.'
          : "; see the worker's log.";
      const message = `Its process died ${MOST_MISHAPS.crashes} times (${outcome.cause})${advice}`;
      if (await abandonAttempt(db, attempt, 'crashes', { code: 'WORKER_LOST', message })) {
        logFault(`The process of task ${attempt.id} died`, outcome.cause);
      }
    }
  }
}

/**
 * Has a process do an attempt while this one sends its heartbeats. That process is killed as soon as the attempt
 * lapses or `stopping` is raised.
 */
export async function superviseAttempt(
  store: Store,
  processes: TaskProcesses,
  attempt: Attempt,
  stopping: AbortSignal,
): Promise<void> {
  const interruption = new AbortController();
  const { signal } = interruption;
  const interrupt = (): void => interruption.abort();
  stopping.addEventListener('abort', interrupt);
  if (stopping.aborted) interrupt();

  let latest: ProgressReport = { fraction: 0, step: null };
  const keepBeating = async (): Promise<void> => {
    await sleep(HEARTBEAT_MS);
    // The work goes on while the database is away; the sweep logs that.
    while (
      !signal.aborted &&
      (await sendHeartbeat(store.db, attempt, latest.fraction, latest.step).catch(() => true))
    ) {
      await sleep(HEARTBEAT_MS);
    }
    await sleep(REPORT_MS);
    interrupt();
  };
  void keepBeating();
  const steps = new StepClock();
  const onProgress = (report: ProgressReport): void => {
    latest = report;
    steps.enter(report.step);
  };
  const subject = {
    task: attempt.id,
    kind: attempt.kind,
    partOf: attempt.parentId ?? undefined,
    attempt: attempt.attempt,
  };
  log.info(subject, 'An attempt began');
  let wasInterrupted = false;
  const outcome = await processes.perform({ storeUrl: store.url, attempt }, { onProgress, signal }).finally(() => {
    wasInterrupted = signal.aborted;
    interrupt();
    stopping.removeEventListener('abort', interrupt);
  });
  const ending = wasInterrupted && outcome.kind === 'crashed' ? 'interrupted' : outcome.kind;
  log.info({ ...subject, ending, ...steps.stop() }, 'An attempt ended');

  if (stopping.aborted) await handBackAttempt(store.db, attempt);
  else await store.despiteOutages(() => recordOutcome(store.db, attempt, outcome), stopping);
}
