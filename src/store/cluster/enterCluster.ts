import type { ChildProcess } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { OntomicsError } from '../../base/OntomicsError.js';
import { CLUSTER_USER, type ClusterFolder, type Postmaster } from './ClusterFolder.js';

/** Held shared by every process that uses the cluster. A killed process's share ends with its connection. */
const USERS_LOCK = 72707370;
const POLL_MS = 25;
const RELAUNCH_MS = 500;
const PATIENCE_MS = 120_000;

/** One process's share in one life of the cluster's server. */
export interface Membership {
  url: string;
  /** Settles when its connection ends, as when the server dies. */
  ended: Promise<unknown>;
  /** Stops the server if no other process is using it. */
  leave(): Promise<void>;
}

async function stopIfUnused(folder: ClusterFolder, postmaster: Postmaster, client: pg.Client): Promise<void> {
  await client.query('SELECT pg_advisory_unlock_all()');
  const { rows } = await client.query<{ last: boolean }>('SELECT pg_try_advisory_lock($1) AS last', [USERS_LOCK]);
  if (!rows[0].last) return;
  const claim = folder.hosts.latest();
  process.kill(postmaster.pid, 'SIGINT');
  const deadline = Date.now() + PATIENCE_MS;
  while (folder.postmaster()?.pid === postmaster.pid && Date.now() < deadline) await sleep(POLL_MS);
  await folder.hosts.release(claim);
  await folder.socketFolder().remove();
}

async function tryToEnter(folder: ClusterFolder): Promise<Membership | null> {
  const postmaster = folder.postmaster();
  if (!postmaster?.ready) return null;
  const socketFolder = folder.socketFolder();
  socketFolder.prepare();
  const url = `postgresql://${CLUSTER_USER}@localhost:5432/postgres?sslmode=disable&host=${socketFolder.path}`;
  const client = new pg.Client(url);
  let connected = true;
  client.on('error', () => (connected = false));
  const ended = new Promise((resolve) => client.once('end', resolve));
  try {
    await client.connect();
    await client.query('SELECT pg_advisory_lock_shared($1)', [USERS_LOCK]);
  } catch {
    connected = false;
  }
  // The lock also comes free when its holder has just told the server to stop.
  const present = folder.postmaster();
  if (!connected || !present?.ready || present.pid !== postmaster.pid) {
    await client.end();
    return null;
  }
  return {
    url,
    ended,
    async leave() {
      if (connected) await stopIfUnused(folder, postmaster, client);
      await client.end();
    },
  };
}

/** Connects to a folder's server, creating the cluster and starting the server as needed. */
export async function enterCluster(folder: ClusterFolder): Promise<Membership> {
  let server: ChildProcess | undefined;
  let failedLaunches = 0;
  let patience = 2 * RELAUNCH_MS;
  for (;;) {
    const membership = await tryToEnter(folder);
    if (membership) return membership;
    // Another server, or what is left of a killed one, holds the folder for a while; any other failure will not pass.
    const holder = folder.postmaster();
    if (holder && holder.pid !== server?.pid) patience = PATIENCE_MS;
    if (server && (server.exitCode ?? server.signalCode) !== null) {
      if (++failedLaunches * RELAUNCH_MS > patience) {
        throw new OntomicsError('SETUP', `PostgreSQL did not start in ${folder.path}:\n${folder.log()}`);
      }
      server = undefined;
      await sleep(RELAUNCH_MS);
    } else {
      server ??= await folder.launch();
      await sleep(POLL_MS);
    }
  }
}
