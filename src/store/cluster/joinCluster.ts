import type { ChildProcess } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { OntomicsError } from '../../OntomicsError.js';
import { CLUSTER_USER, ClusterFolder, type Postmaster } from './ClusterFolder.js';

/** Held shared by every process that uses the cluster. A killed process's share ends with its connection. */
const USERS_LOCK = 72707370;
const POLL_MS = 25;
const RELAUNCH_MS = 500;
const PATIENCE_MS = 120_000;

export interface LocalCluster {
  url: string;
  /** Stops the cluster if no other process is using it. */
  leave(): Promise<void>;
}

async function stopIfUnused(folder: ClusterFolder, postmaster: Postmaster, client: pg.Client): Promise<void> {
  await client.query('SELECT pg_advisory_unlock_all()');
  const { rows } = await client.query<{ last: boolean }>('SELECT pg_try_advisory_lock($1) AS last', [USERS_LOCK]);
  if (!rows[0].last) return;
  process.kill(postmaster.pid, 'SIGINT');
  const deadline = Date.now() + PATIENCE_MS;
  while (folder.postmaster()?.pid === postmaster.pid && Date.now() < deadline) await sleep(POLL_MS);
  rmSync(postmaster.socketFolder, { recursive: true, force: true });
}

async function tryToJoin(folder: ClusterFolder): Promise<LocalCluster | null> {
  const postmaster = folder.postmaster();
  if (!postmaster?.ready) return null;
  const url = `postgresql://${CLUSTER_USER}@localhost:5432/postgres?sslmode=disable&host=${postmaster.socketFolder}`;
  const client = new pg.Client(url);
  let connected = true;
  client.on('error', () => (connected = false));
  try {
    await client.connect();
    await client.query('SELECT pg_advisory_lock_shared($1)', [USERS_LOCK]);
  } catch {
    connected = false;
  }
  // The lock also comes free when its holder has just told the server to stop.
  if (!connected || !folder.postmaster()?.ready) {
    await client.end();
    return null;
  }
  return {
    url,
    async leave() {
      if (connected) await stopIfUnused(folder, postmaster, client);
      await client.end();
    },
  };
}

/**
 * Connects to the private cluster of a data folder, creating and starting it as needed. Any number of processes may
 * do so at once; a cluster that a killed process left running is taken over.
 */
export async function joinCluster(dataFolder: string): Promise<LocalCluster> {
  if (process.platform === 'win32') throw new OntomicsError('SETUP', 'On Windows, use WSL or set DATABASE_URL.');
  const folder = new ClusterFolder(join(dataFolder, 'postgres'));
  let server: ChildProcess | undefined;
  let failedLaunches = 0;
  for (;;) {
    const cluster = await tryToJoin(folder);
    if (cluster) return cluster;
    if (server && (server.exitCode ?? server.signalCode) !== null) {
      // Another process's server holds the folder while it starts or stops; any other failure will not pass.
      const patience = folder.postmaster() ? PATIENCE_MS : 2 * RELAUNCH_MS;
      if (++failedLaunches * RELAUNCH_MS > patience) {
        throw new OntomicsError('SETUP', `PostgreSQL did not start in ${dataFolder}:\n${folder.log()}`);
      }
      server = undefined;
      await sleep(RELAUNCH_MS);
    } else {
      server ??= await folder.launch();
      await sleep(POLL_MS);
    }
  }
}
