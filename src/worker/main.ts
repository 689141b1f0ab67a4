// The worker process that `WorkerProcess` forks. It lives as long as the channel to its parent is open, so that it
// also hands back its work when the parent is killed.
import { once } from 'node:events';
import { startWorker } from './startWorker.js';

const orphaned = process.connected ? once(process, 'disconnect') : Promise.resolve();
// Ctrl-C goes to the whole process group; the parent decides when to stop.
process.on('SIGINT', () => undefined);
const terminated = once(process, 'SIGTERM');

const stop = await startWorker(process.env.DATABASE_URL!);
await Promise.race([orphaned, terminated]);
await stop();
process.exit(0);
