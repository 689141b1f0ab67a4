import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { joinCluster } from '../../dist/store/cluster/joinCluster.js';

/** Jest's global setup: one PostgreSQL cluster, installed if need be, and one scratch folder for all tests. */
export default async function startCluster() {
  const folder = mkdtempSync(join(tmpdir(), 'ontomics-test-'));
  const cluster = await joinCluster(folder);
  process.env.ONTOMICS_TEST_FOLDER = folder;
  process.env.ONTOMICS_TEST_CLUSTER = cluster.url;
  globalThis.stopTestStore = async () => {
    await cluster.leave();
    rmSync(folder, { recursive: true, force: true });
  };
}
