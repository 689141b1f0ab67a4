import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { logFault } from '../../base/log.js';
import { OntomicsError } from '../../base/OntomicsError.js';
import { ClusterFolder } from './ClusterFolder.js';
import { enterCluster, type Membership } from './enterCluster.js';

const RETRY_MS = 5000;

export interface LocalCluster {
  /** It stays the same when the cluster starts again. */
  url: string;
  folder: string;
  /** Stops the cluster if no other process is using it. */
  leave(): Promise<void>;
}

/**
 * Connects to the private cluster of a data folder, and keeps it running until `leave`. Any number of processes may do
 * so at once; a cluster that a killed process left running is taken over.
 */
export async function joinCluster(dataFolder: string): Promise<LocalCluster> {
  if (process.platform === 'win32') throw new OntomicsError('SETUP', 'On Windows, use WSL or set DATABASE_URL.');
  const folder = new ClusterFolder(join(dataFolder, 'postgres'));
  const first = await enterCluster(folder);
  let membership = Promise.resolve<Membership | null>(first);
  let isLeaving = false;

  const keepRunning = async (): Promise<void> => {
    for (;;) {
      await ((await membership)?.ended ?? sleep(RETRY_MS, undefined, { ref: false }));
      if (isLeaving) return;
      logFault('The local PostgreSQL ended and is started again', folder.log());
      membership = enterCluster(folder).catch((error: unknown) => {
        logFault('The local PostgreSQL did not start', error);
        return null;
      });
    }
  };
  void keepRunning();

  return {
    url: first.url,
    folder: folder.path,
    async leave() {
      isLeaving = true;
      await (await membership)?.leave();
    },
  };
}
