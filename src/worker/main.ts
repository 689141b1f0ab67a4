// The worker that `WorkerProcess` forks. It lives as long as the channel to its parent is open, so that it also hands
// back its work when the parent is killed.
import { once } from 'node:events';
import { startWorker } from './startWorker.js';

const orphaned = process.connected ? once(process, 'disconnect') : Promise.resolve();
// Ctrl-C and a closing terminal signal the whole process group; the parent decides when to stop.
for (const signal of ['SIGINT', 'SIGHUP']) process.on(signal, () => undefined);
const terminated = new Promise((resolve) => process.on('SIGTERM', resolve));

const worker = startWorker(process.env.DATABASE_URL!);
await Promise.race([orphaned, terminated]);
await worker.stop();
process.exit(0);
