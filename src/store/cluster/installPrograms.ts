import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import which from 'which';
import { OntomicsError } from '../../base/OntomicsError.js';
import { askYesOrNo, hasTerminal } from '../../base/terminal.js';
import type { ClusterAccount } from './clusterAccount.js';
import { findPrograms, ownProgramsFolder } from './findPrograms.js';

const PREFERRED_MAJOR_VERSION = 17;

interface Installer {
  /** Run by the shell, and shown to the user as it is. */
  command: string;
  /** It changes the machine outside Ontomics's own folder. */
  systemWide: boolean;
}

const onPath = (program: string): boolean => which.sync(program, { nothrow: true }) !== null;

function availableInstallers(majorVersion: number | null): Installer[] {
  const version = majorVersion ?? PREFERRED_MAJOR_VERSION;
  const prefix = join(ownProgramsFolder(), `postgresql-${version}`).replaceAll("'", `'\\''`);
  const conda = ['micromamba', 'mamba', 'conda'].find(onPath);
  const apt = process.getuid?.() === 0 ? 'DEBIAN_FRONTEND=noninteractive apt-get' : 'sudo apt-get';
  const aptPackage = majorVersion ? `postgresql-${majorVersion}` : 'postgresql';
  return [
    conda && {
      command: `${conda} create -y -q -p '${prefix}' --override-channels -c conda-forge postgresql=${version}`,
      systemWide: false,
    },
    onPath('apt-get') && { command: `${apt} update && ${apt} install -y ${aptPackage}`, systemWide: true },
    onPath('brew') && { command: `brew install postgresql@${version}`, systemWide: true },
  ].filter((installer) => typeof installer === 'object');
}

async function mayRun({ command, systemWide }: Installer): Promise<boolean> {
  if (!systemWide) return true;
  if (hasTerminal()) return askYesOrNo(`Ontomics needs PostgreSQL. Run \`${command}\`?`);
  return !command.startsWith('sudo');
}

/** Gets PostgreSQL from conda-forge or the system's packages, and returns the folder of its programs. */
export async function installPrograms(account: ClusterAccount, majorVersion: number | null): Promise<string> {
  const installers = availableInstallers(majorVersion);
  for (const installer of installers) {
    if (!(await mayRun(installer))) continue;
    console.error(`Installing PostgreSQL: ${installer.command}`);
    // The mask lets the cluster's account read the programs; output goes to stderr, since stdout may be JSON.
    spawnSync(`umask 022 && ${installer.command}`, { shell: true, stdio: ['inherit', 2, 2] });
    const programs = findPrograms(account, majorVersion);
    if (programs) return programs;
  }
  const need = majorVersion ? `This data folder needs PostgreSQL ${majorVersion}` : 'Ontomics needs PostgreSQL';
  const how = installers.length > 0 ? ` with\n  ${installers[installers.length - 1].command}\n` : ', ';
  throw new OntomicsError('SETUP', `${need}, which is not installed. Install it${how}or set DATABASE_URL.`);
}
