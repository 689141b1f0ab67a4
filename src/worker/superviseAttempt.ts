import { MessageChannel } from 'node:worker_threads';
import type { Piscina } from 'piscina';
import { logFault } from '../log.js';
import { type Attempt, failAttempt, handBackAttempt, sendHeartbeat } from '../runs/attempts.js';
import type { Store } from '../store/Store.js';
import type { ProgressMessage, ThreadFailure, ThreadTask } from './taskThread.js';

const HEARTBEAT_MS = 400;

export type TaskThreads = Piscina<ThreadTask, ThreadFailure | null>;

function describeCrash(error: unknown): ThreadFailure {
  return (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY'
    ? { code: 'OUT_OF_MEMORY', message: 'The worker ran out of memory. Use fewer samples or genes.' }
    : { code: 'WORKER_LOST', message: "Its thread died; see the server's log.", fault: String(error) };
}

/**
 * Has a thread do an attempt while this one sends its heartbeats. The thread is ended as soon as the attempt lapses
 * or `stopping` is raised, which rolls back whatever it was writing.
 */
export async function superviseAttempt(
  store: Store,
  threads: TaskThreads,
  attempt: Attempt,
  stopping: AbortSignal,
): Promise<void> {
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  const { port1: progressPort, port2: threadPort } = new MessageChannel();
  let latest: ProgressMessage = { fraction: 0, step: null };
  progressPort.on('message', (message: ProgressMessage) => (latest = message));
  const heartbeat = setInterval(() => {
    sendHeartbeat(store.db, attempt, latest.fraction, latest.step).then(
      (isCurrent) => isCurrent || interrupt(),
      (error: unknown) => logFault('A heartbeat failed', error),
    );
  }, HEARTBEAT_MS);
  stopping.addEventListener('abort', interrupt);
  if (stopping.aborted) interrupt();

  const task = { storeUrl: store.url, attempt, progressPort: threadPort };
  const options = { transferList: [threadPort] as never, signal: interruption.signal };
  const failure = await threads.run(task, options).catch(describeCrash);
  clearInterval(heartbeat);
  stopping.removeEventListener('abort', interrupt);
  progressPort.close();

  if (!failure) return;
  if (stopping.aborted) await handBackAttempt(store.db, attempt);
  else if ((await failAttempt(store.db, attempt, failure)) && failure.fault)
    logFault(`Task ${attempt.id} failed`, failure.fault);
}
