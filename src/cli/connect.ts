import { readSettings } from '../base/settings.js';
import { cleanup } from './Cleanup.js';
import { Client } from './Client.js';
import { findServer } from './serverNotice.js';
import { storeLocation, type StoreOptions } from './storeLocation.js';

export interface Connection {
  client: Client;
  /** Without a server nobody else would finish what this command has started, so this waits for it. */
  finishStarted(): Promise<void>;
}

function throughServer(client: Client, description: string): Connection {
  console.error(`Using ${description}.`);
  return { client, finishStarted: () => Promise.resolve() };
}

/** A client of ONTOMICS_URL; else of the server running on the local store; else of one that this process starts. */
export async function connect(options: StoreOptions): Promise<Connection> {
  const { serverUrl, token } = readSettings();
  if (serverUrl) return throughServer(new Client(serverUrl, token ?? undefined), `the server at ${serverUrl}`);
  const location = storeLocation(options);
  const running = 'dataFolder' in location && (await findServer(location.dataFolder));
  if (running) {
    const { url, ownerKey } = running;
    return throughServer(new Client(url, ownerKey), `${location.description}, through the server at ${url}`);
  }

  console.error(`Using ${location.description}.`);
  const { startServer } = await import('./startServer.js');
  const awaited = new Set<number>();
  const onAwaited = (id: number): void => {
    worker.start();
    awaited.add(id);
  };
  const serving = { host: '127.0.0.1', port: 0, isPrivate: true, onAwaited };
  const { api, watcher, worker } = await cleanup.protect(startServer(location, serving, cleanup));
  return {
    client: new Client(api.url, api.ownerKey),
    async finishStarted() {
      const notice = setTimeout(() => console.error('Finishing what was started; Ctrl-C leaves it queued.'), 500);
      for (const id of awaited) await watcher.waitFor(id, new AbortController().signal);
      clearTimeout(notice);
    },
  };
}
