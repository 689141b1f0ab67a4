import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from './commands.js';
import { sqlQuery } from './TestServer.js';
import { childrenOf } from './TestWorker.js';

export const pidFile = (dataFolder) => join(dataFolder, 'postgres/data/postmaster.pid');

/** The server that runs in a data folder. */
export function clusterIn(dataFolder) {
  const [pid, , , , socketFolder, listensOn] = readFileSync(pidFile(dataFolder), 'utf8').split('\n');
  const url = `postgresql://ontomics@localhost:5432/postgres?sslmode=disable&host=${socketFolder}`;
  return { pid: Number(pid), socketFolder, listensOn, url };
}

export const awaitDatabase = (url) => eventually(() => sqlQuery(url, 'SELECT').catch(() => null), 180);

/** `kill -9` of a data folder's PostgreSQL with all its processes, as a power cut would. */
export function crashCluster(dataFolder) {
  const { pid } = clusterIn(dataFolder);
  process.kill(pid, 'SIGSTOP');
  for (const member of [...childrenOf(pid), pid]) {
    try {
      process.kill(member, 'SIGKILL');
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
  }
}
