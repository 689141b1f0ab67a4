// The process that does one attempt after another for a worker. It computes on a thread, so that it notices at once
// when the worker is gone, and ends too.
import { constants, getPriority, setPriority } from 'node:os';
import { Worker } from 'node:worker_threads';
import { OUT_OF_MEMORY } from './messages.js';

// Threads inherit this, so that heartbeats, the API and the database stay quick while every core computes.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

// Ctrl-C and service managers signal the whole group; the worker hands the attempt back, and then ends this process.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => undefined);
if (!process.connected) process.exit();
process.on('disconnect', () => process.exit());

// Results are made of many small objects, which in the usual young generation would be copied over and over.
const thread = new Worker(new URL('taskThread.js', import.meta.url), {
  resourceLimits: { maxYoungGenerationSizeMb: 144 },
});
process.on('message', (assignment) => thread.postMessage(assignment));
thread.on('message', (report: object) => process.send!(report, () => undefined));
thread.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
  process.send!(OUT_OF_MEMORY, () => undefined);
});
