import { spawnSync } from 'node:child_process';
import { eventually, startCommand } from './commands.js';

export function childrenOf(pid) {
  const { stdout } = spawnSync('pgrep', ['-P', String(pid)], { encoding: 'utf8' });
  return stdout.split('\n').filter(Boolean).map(Number);
}

/** `ontomics worker` in a process group of its own, with one slot and one thread unless `env` says otherwise. */
export class TestWorker {
  process;
  healthUrl;

  constructor(
    private readonly databaseUrl,
    private readonly env = {},
  ) {}

  async start() {
    const env = { DATABASE_URL: this.databaseUrl, ONTOMICS_THREADS: '1', ...this.env };
    const { child, output } = (this.process = startCommand(['worker', '--health-port', '0'], { env, detached: true }));
    this.healthUrl = await eventually(() => {
      if (child.exitCode !== null) throw new Error(output.stderr);
      return /health is at (\S+)/.exec(output.stdout)?.[1];
    }, 300);
    return this;
  }

  get isAlive() {
    return (this.process.child.exitCode ?? this.process.child.signalCode) === null;
  }

  /** The ids of the processes that do its attempts. */
  taskProcesses() {
    return childrenOf(this.process.child.pid);
  }

  /** Signals it and its task processes, as happens to a whole machine or container. */
  signalAll(signal) {
    if (this.isAlive) process.kill(-this.process.child.pid, signal);
  }

  stop(signal = 'SIGTERM') {
    this.process.child.kill(signal);
    return this.process.ended;
  }

  crash() {
    this.signalAll('SIGKILL');
    return this.process.ended;
  }
}
