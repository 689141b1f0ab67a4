import { execFileSync } from 'node:child_process';
import { chownSync, statSync } from 'node:fs';

/** Who runs PostgreSQL, as options for `spawn`; empty for the current user. */
export interface ClusterAccount {
  uid?: number;
  gid?: number;
}

/** PostgreSQL refuses to run as root, so root lends it the owner of its folder, or else an unprivileged account. */
export function clusterAccount(clusterFolder: string): ClusterAccount {
  if (process.getuid?.() !== 0) return {};
  const folder = statSync(clusterFolder);
  if (folder.uid !== 0) return { uid: folder.uid, gid: folder.gid };
  const lookUp = (flag: string): number =>
    Number(execFileSync('/bin/sh', ['-c', `id ${flag} postgres 2>/dev/null || id ${flag} nobody`]));
  return { uid: lookUp('-u'), gid: lookUp('-g') };
}

export function giveToAccount(path: string, { uid, gid }: ClusterAccount): void {
  if (uid !== undefined && gid !== undefined) chownSync(path, uid, gid);
}
