import type { Command } from 'commander';
import type { Api } from '../../api/startApi.js';
import { OntomicsError } from '../../base/OntomicsError.js';
import { requireInput } from '../../base/requireInput.js';
import { asNumber } from '../../terminal/argumentTypes.js';
import { print } from '../../terminal/output.js';
import { cleanup } from '../Cleanup.js';
import { Client } from '../Client.js';
import { DEMO_QUERY, seedDemo } from '../demo.js';
import { keepOutputPrivate } from '../keepOutputPrivate.js';
import { findServer, postServerNotice } from '../serverNotice.js';
import { dataDirOption, storeLocation, type StoreOptions } from '../storeLocation.js';

interface ServeOptions extends StoreOptions {
  port: number;
  host: string;
  demo?: boolean;
  worker: boolean;
}

async function describeAccess(api: Api): Promise<string> {
  if (!(await api.isPersonal())) return 'Requests need a token; `ontomics token create NAME --role ROLE` makes one.';
  const rule = 'Other accounts of this machine are kept out.';
  if (!keepOutputPrivate()) return `${rule} The link that signs you in is not shown, since they may read this file.`;
  // A browser sends no server the part after the #, so the key stays out of logs.
  return `${rule} If you are asked to sign in, open this link, and keep it to yourself:\n${api.url}/#key=${api.linkKey}`;
}

async function serve({ port, host, demo, worker: hasWorker, ...options }: ServeOptions): Promise<void> {
  requireInput(Number.isInteger(port) && port >= 0 && port < 2 ** 16, '--port must be from 0 to 65535.');
  requireInput(host.trim() !== '', '--host must be an address, such as 127.0.0.1 or 0.0.0.0.');
  const location = storeLocation(options);
  const running = 'dataFolder' in location && (await findServer(location.dataFolder));
  if (running)
    throw new OntomicsError('SETUP', `A server is already running on ${location.description}, at ${running.url}.`);

  console.error(`Using ${location.description}.`);
  const { startServer } = await import('../startServer.js');
  const { api, worker } = await cleanup.protect(startServer(location, { host, port }, cleanup));
  if (hasWorker) worker.start();
  if ('dataFolder' in location) cleanup.add(await postServerNotice(location.dataFolder, api));
  if (demo) await seedDemo(new Client(api.url, api.ownerKey));
  api.markReady();
  print(
    `Ontomics is at ${api.url}/graphql`,
    `Open the dashboard at ${api.url}/ or GraphiQL at ${api.url}/graphiql`,
    await describeAccess(api),
    demo && `\nTry this query:\n\n${DEMO_QUERY}\n`,
  );
  await new Promise(() => undefined);
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('serve the API, and work on its runs and imports')
    .option('--port <port>', 'the port; 0 takes a free one', asNumber, 4000)
    .option('--host <host>', 'the address to listen on; any but loopback requires tokens', '127.0.0.1')
    .addOption(dataDirOption())
    .option('--demo', 'import the demo data, and queue a run of each analysis')
    .option('--no-worker', 'leave runs and imports to `ontomics worker` processes')
    .action(serve);
}
