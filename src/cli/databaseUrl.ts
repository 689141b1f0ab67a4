import { mkdirSync } from 'node:fs';
import { joinCluster } from '../store/cluster/joinCluster.js';
import { resolveStoreUrl } from '../store/resolveStoreUrl.js';
import { withParameter } from '../store/storeUrl.js';
import type { Cleanup } from './Cleanup.js';
import type { StoreLocation } from './storeLocation.js';

/** The address of a store's database. A local cluster is kept running until the cleanup. */
export async function databaseUrl(location: StoreLocation, cleanup: Cleanup): Promise<string> {
  if ('databaseUrl' in location) return resolveStoreUrl(location.databaseUrl);
  mkdirSync(location.dataFolder, { recursive: true, mode: 0o700 });
  const cluster = await joinCluster(location.dataFolder);
  cleanup.add(() => cluster.leave());
  return withParameter(cluster.url, 'ontomics_folder', cluster.folder);
}
