// The worker process that `WorkerProcess` forks. It lives as long as the channel to its parent is open, so that it
// also hands back its work when the parent is killed.
import { once } from 'node:events';
import { constants, getPriority, setPriority } from 'node:os';
import { startWorker } from './startWorker.js';

// Threads inherit this, so that the API and the database stay quick while every core computes.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

const orphaned = process.connected ? once(process, 'disconnect') : Promise.resolve();
// Ctrl-C goes to the whole process group; the parent decides when to stop.
process.on('SIGINT', () => undefined);
const terminated = once(process, 'SIGTERM');

const stop = await startWorker(process.env.DATABASE_URL!);
await Promise.race([orphaned, terminated]);
await stop();
process.exit(0);
