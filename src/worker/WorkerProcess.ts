import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { logFault } from '../base/log.js';
import { packagePath } from '../base/packageFiles.js';

const RESTART_MS = 1000;
const STOP_PATIENCE_MS = 10_000;

/** Keeps a worker running beside the API, in a process of its own, so that no load of requests delays a heartbeat. */
export class WorkerProcess {
  private child: ChildProcess | null = null;
  private stopped = false;

  constructor(private readonly storeUrl: string) {}

  /** Does nothing if it is already running. */
  start(): void {
    if (this.child || this.stopped) return;
    this.child = fork(packagePath('dist/worker/main.js'), {
      env: { ...process.env, DATABASE_URL: this.storeUrl },
      stdio: ['ignore', 2, 2, 'ipc'],
    });
    this.child.once('exit', (code, signal) => {
      this.child = null;
      if (this.stopped) return;
      setTimeout(() => {
        if (!this.stopped) logFault('The worker process ended and is started again', signal ?? code);
        this.start();
      }, RESTART_MS).unref();
    });
  }

  async stop(): Promise<void> {
    this.stopped = true;
    const { child } = this;
    if (!child) return;
    const impatience = setTimeout(() => child.kill('SIGKILL'), STOP_PATIENCE_MS);
    const exited = once(child, 'exit');
    if (child.connected) child.disconnect();
    await exited;
    clearTimeout(impatience);
  }
}
