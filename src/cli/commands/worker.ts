import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Command } from 'commander';
import { requireInput } from '../../base/requireInput.js';
import { readSettings } from '../../base/settings.js';
import { counted } from '../../base/wording.js';
import { asNumber } from '../../terminal/argumentTypes.js';
import { print } from '../../terminal/output.js';
import type { RunningWorker } from '../../worker/startWorker.js';
import { cleanup } from '../Cleanup.js';
import { storeLocation, type StoreLocation, type StoreOptions } from '../storeLocation.js';
import { storeCommand } from './storeCommand.js';

interface WorkerOptions extends StoreOptions {
  healthPort?: number;
}

async function start(location: StoreLocation): Promise<RunningWorker> {
  const { databaseUrl } = await import('../databaseUrl.js');
  const { Store } = await import('../../store/Store.js');
  const { migrate } = await import('../../store/migrate.js');
  const { startWorker } = await import('../../worker/startWorker.js');
  const store = new Store(await databaseUrl(location, cleanup));
  await migrate(store.pool).finally(() => store.close());
  const worker = startWorker(store.url);
  cleanup.add(() => worker.stop());
  return worker;
}

async function serveHealth(worker: RunningWorker, port: number): Promise<string> {
  const server = createServer((_request, response) => response.writeHead(worker.isHealthy() ? 200 : 503).end());
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/healthz`;
}

async function work({ healthPort, ...options }: WorkerOptions): Promise<void> {
  const port = healthPort ?? 0;
  requireInput(Number.isInteger(port) && port >= 0 && port < 2 ** 16, '--health-port must be from 0 to 65535.');
  const { slots, threads } = readSettings();
  const location = storeLocation(options);
  console.error(`Using ${location.description}.`);
  const worker = await cleanup.protect(start(location));
  print(
    `The worker is ready, with ${counted(slots, 'slot')} and ${counted(threads, 'thread')} for each run.`,
    healthPort !== undefined && `Its health is at ${await serveHealth(worker, healthPort)}`,
  );
  await new Promise(() => undefined);
}

export function addWorkerCommand(program: Command): void {
  storeCommand(program, 'worker', "work on the store's runs and imports, beside any number of others")
    .option('--health-port <port>', 'answer health checks on this loopback port', asNumber)
    .addHelpText(
      'after',
      '\nONTOMICS_SLOTS sets how many runs it does at once, and ONTOMICS_THREADS the threads of each.',
    )
    .action(work);
}
