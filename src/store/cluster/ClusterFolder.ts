import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { OntomicsError } from '../../base/OntomicsError.js';
import { MEBIBYTE, Reserve } from '../disk/Reserve.js';
import { clusterAccount, type ClusterAccount, giveToAccount } from './clusterAccount.js';
import { findPrograms } from './findPrograms.js';
import { HostClaims } from './HostClaims.js';
import { installPrograms } from './installPrograms.js';
import { readIfPresent } from './readIfPresent.js';
import { SocketFolder } from './SocketFolder.js';

export const CLUSTER_USER = 'ontomics';

const SERVER_SETTINGS = {
  listen_addresses: '',
  fsync: 'on',
  shared_buffers: '128MB',
  work_mem: '32MB',
  // A table that is made anew, as to free space, is then not written twice.
  wal_level: 'minimal',
  max_wal_senders: 0,
  min_wal_size: '32MB',
  log_min_messages: 'fatal',
  log_min_error_statement: 'panic',
};

/** What the server wrote in `postmaster.pid`. */
export interface Postmaster {
  pid: number;
  ready: boolean;
}

/** The files of a private PostgreSQL cluster, and the programs that act on them. */
export class ClusterFolder {
  readonly hosts: HostClaims;
  private readonly account: ClusterAccount;
  /**
   * The folder as the programs see it. Their account may be barred from a parent, such as root's home, so they reach
   * it through an inherited descriptor.
   */
  private readonly pathForPrograms: string;
  private programs: string | null = null;

  constructor(readonly path: string) {
    fs.mkdirSync(path, { recursive: true, mode: 0o700 });
    this.hosts = new HostClaims(join(path, 'hosts'));
    this.account = clusterAccount(path);
    giveToAccount(path, this.account);
    this.pathForPrograms = this.account.uid !== undefined && process.platform === 'linux' ? '/proc/self/fd/3' : path;
  }

  postmaster(): Postmaster | null {
    const lines = readIfPresent(join(this.path, 'data', 'postmaster.pid'))?.split('\n');
    return lines ? { pid: Number(lines[0]), ready: lines[7]?.trim() === 'ready' } : null;
  }

  socketFolder(): SocketFolder {
    return new SocketFolder(join(this.path, 'data', 'PG_VERSION'), this.account);
  }

  /** The end of what the programs printed. */
  log(): string {
    return (readIfPresent(join(this.path, 'log')) ?? '').trim().split('\n').slice(-6).join('\n');
  }

  /** Starts the server, which outlives this process unless it is stopped. It exits at once if another is running. */
  async launch(): Promise<ChildProcess> {
    const version = readIfPresent(join(this.path, 'data', 'PG_VERSION'));
    const majorVersion = version === null ? null : Number(version);
    this.programs ??= findPrograms(this.account, majorVersion) ?? (await installPrograms(this.account, majorVersion));
    if (version === null) await this.initialize(this.programs);

    await new Reserve(this.path).releaseIfShort();
    this.hosts.take(() => this.postmaster() !== null);
    const socketFolder = this.socketFolder();
    socketFolder.prepare();
    this.removeStaleLocks(socketFolder);
    const settings = Object.entries({
      ...SERVER_SETTINGS,
      max_wal_size: `${this.logMegabytes()}MB`,
      unix_socket_directories: socketFolder.path,
    });
    const server = this.spawn(join(this.programs, 'postgres'), [
      ...['-D', join(this.pathForPrograms, 'data')],
      ...settings.flatMap(([name, value]) => ['-c', `${name}=${value}`]),
    ]);
    server.unref();
    return server;
  }

  /** The write-ahead log keeps the space that it has once used, so it gets only a share of a small disk. */
  private logMegabytes(): number {
    const { blocks, bsize } = fs.statfsSync(this.path);
    return Math.max(32, Math.min(2048, Math.floor((blocks * bsize) / MEBIBYTE / 16)));
  }

  /**
   * PostgreSQL takes a killed server for alive while any process has its id: one that nobody has reaped, or another
   * program after a reboot. Linux tells those apart. A server that is alive would still be noticed by its shared memory.
   */
  private removeStaleLocks(socketFolder: SocketFolder): void {
    const postmaster = this.postmaster();
    const status = postmaster && readIfPresent(`/proc/${postmaster.pid}/stat`);
    if (!status || /\(post(gres|master)\) [^Z]/.test(status)) return;
    for (const file of [socketFolder.lockFile, join(this.path, 'data', 'postmaster.pid')])
      fs.rmSync(file, { force: true });
  }

  /** Works under another name first, so that neither a crash nor a second process leaves half a cluster. */
  private async initialize(programs: string): Promise<void> {
    const draft = `draft-${randomUUID()}`;
    const initdb = this.spawn(join(programs, 'initdb'), [
      ...['-D', join(this.pathForPrograms, draft), '-U', CLUSTER_USER],
      ...['--auth-local=trust', '--auth-host=reject', '--encoding=UTF8', '--locale=C'],
    ]);
    try {
      const [exitCode] = (await once(initdb, 'exit')) as [number | null];
      if (exitCode !== 0) throw new OntomicsError('SETUP', `PostgreSQL could not create a cluster:\n${this.log()}`);
      fs.renameSync(join(this.path, draft), join(this.path, 'data'));
    } catch (error) {
      fs.rmSync(join(this.path, draft), { recursive: true, force: true });
      if (!fs.existsSync(join(this.path, 'data', 'PG_VERSION'))) throw error;
    }
  }

  private spawn(program: string, args: string[]): ChildProcess {
    const log = fs.openSync(join(this.path, 'log'), 'a', 0o600);
    const folder = fs.openSync(this.path, 'r');
    // Detached, so that Ctrl-C reaches only Ontomics, which hands back its work before it stops the server.
    const child = spawn(program, args, {
      ...this.account,
      cwd: '/',
      env: { PATH: process.env.PATH, LC_ALL: 'C' },
      detached: true,
      stdio: ['ignore', log, log, folder],
    });
    fs.closeSync(log);
    fs.closeSync(folder);
    return child;
  }
}
