import { cleanup } from './Cleanup.js';
import { Client } from './Client.js';
import { findServer } from './serverNotice.js';
import { storeLocation, type StoreOptions } from './storeLocation.js';

export interface Connection {
  client: Client;
  /** Without a server nobody else would finish what this command has started, so this waits for it. */
  finishStarted(): Promise<void>;
}

function throughServer(url: string, description: string): Connection {
  console.error(`Using ${description}.`);
  return { client: new Client(url, process.env.ONTOMICS_TOKEN), finishStarted: () => Promise.resolve() };
}

/** A client of ONTOMICS_URL; else of the server running on the local store; else of one that this process starts. */
export async function connect(options: StoreOptions): Promise<Connection> {
  const remote = process.env.ONTOMICS_URL;
  if (remote) return throughServer(remote, `the server at ${remote}`);
  const location = storeLocation(options);
  const running = 'dataFolder' in location && (await findServer(location.dataFolder));
  if (running) return throughServer(running, `${location.description}, through the server at ${running}`);

  console.error(`Using ${location.description}.`);
  const { startServer } = await import('./startServer.js');
  const awaited = new Set<number>();
  const address = { host: '127.0.0.1', port: 0, onAwaited: (id: number) => void awaited.add(id) };
  const { api, watcher } = await cleanup.protect(startServer(location, address, cleanup));
  return {
    client: new Client(api.url),
    async finishStarted() {
      const notice = setTimeout(() => console.error('Finishing what was started; Ctrl-C leaves it queued.'), 500);
      for (const id of awaited) await watcher.waitFor(id, new AbortController().signal);
      clearTimeout(notice);
    },
  };
}
