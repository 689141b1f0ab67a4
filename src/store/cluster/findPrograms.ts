import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import which from 'which';
import type { ClusterAccount } from './clusterAccount.js';

export const OLDEST_MAJOR_VERSION = 14;

/** Where Ontomics puts a PostgreSQL of its own. Root's home is closed to the account that would run it. */
export function ownProgramsFolder(): string {
  return process.getuid?.() === 0 ? '/var/cache/ontomics' : envPaths('ontomics', { suffix: '' }).cache;
}

function* candidateFolders(): Generator<string> {
  for (const program of which.sync('postgres', { all: true, nothrow: true }) ?? [])
    yield dirname(realpathSync(program));
  const pgConfig = spawnSync('pg_config', ['--bindir'], { encoding: 'utf8' });
  if (pgConfig.status === 0) yield pgConfig.stdout.trim();
  if (process.env.CONDA_PREFIX) yield join(process.env.CONDA_PREFIX, 'bin');
  const installations: [parent: string, name: RegExp][] = [
    ['/usr/lib/postgresql', /^\d+$/],
    ['/usr', /^pgsql-\d+$/],
    ['/opt/homebrew/opt', /^postgresql/],
    ['/usr/local/opt', /^postgresql/],
    ['/home/linuxbrew/.linuxbrew/opt', /^postgresql/],
    [ownProgramsFolder(), /^postgresql-\d+$/],
  ];
  for (const [parent, name] of installations) {
    const entries = existsSync(parent) ? readdirSync(parent).filter((entry) => name.test(entry)) : [];
    for (const entry of entries.sort().reverse()) yield join(parent, entry, 'bin');
  }
}

/** The folder of PostgreSQL programs that the account can run, of the given major version or else any recent one. */
export function findPrograms(account: ClusterAccount, majorVersion: number | null): string | null {
  for (const folder of candidateFolders()) {
    if (!existsSync(join(folder, 'initdb'))) continue;
    const { stdout } = spawnSync(join(folder, 'postgres'), ['--version'], { ...account, cwd: '/', encoding: 'utf8' });
    const found = Number(/\(PostgreSQL\) (\d+)/.exec(stdout ?? '')?.[1]);
    if (majorVersion === null ? found >= OLDEST_MAJOR_VERSION : found === majorVersion) return folder;
  }
  return null;
}
