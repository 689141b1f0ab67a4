import fs from 'node:fs';
import { join } from 'node:path';
import { OntomicsError } from '../../base/OntomicsError.js';
import { digestOf } from '../digestOf.js';
import { type ClusterAccount, giveToAccount } from './clusterAccount.js';

/**
 * The private folder of a cluster's socket. It is in /tmp because a socket's path is limited to about 100 bytes. Its
 * name follows from the cluster, so that the address outlives a restart, and a copy of the cluster has another.
 */
export class SocketFolder {
  readonly path: string;

  /** `versionFile` is the cluster's `PG_VERSION`, which is written once. */
  constructor(
    versionFile: string,
    private readonly account: ClusterAccount,
  ) {
    const { ino, mtimeNs } = fs.statSync(versionFile, { bigint: true });
    this.path = `/tmp/ontomics-socket-${digestOf([`${ino} ${mtimeNs}`]).slice(0, 16)}`;
  }

  get lockFile(): string {
    return join(this.path, '.s.PGSQL.5432.lock');
  }

  /** Makes it, or else checks that it is ours: anyone may create names in /tmp. */
  prepare(): void {
    fs.mkdirSync(this.path, { recursive: true, mode: 0o700 });
    const found = fs.lstatSync(this.path);
    if (!found.isDirectory() || ![process.getuid!(), this.account.uid].includes(found.uid) || found.mode & 0o077) {
      throw new OntomicsError('SETUP', `The local store needs ${this.path} as a private folder. Have it removed.`);
    }
    giveToAccount(this.path, this.account);
  }

  /** Leaves it if another server has just started in it. */
  async remove(): Promise<void> {
    await fs.promises.rmdir(this.path).catch(() => undefined);
  }
}
