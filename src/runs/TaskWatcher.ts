import { EventEmitter } from 'node:events';
import pg from 'pg';
import type { Task } from '../generated/prisma/client.js';
import type { Store } from '../store/Store.js';

/** Notifications are lost while the connection is down, so watchers also look by themselves this often. */
const POLL_MS = 2000;

export function isUnfinished({ status }: Pick<Task, 'status'>): boolean {
  return status === 'QUEUED' || status === 'RUNNING';
}

/** Follows runs and imports, whichever process changes them, and through a restart of the database. */
export class TaskWatcher {
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private listener: pg.Client | null = null;
  private closed = false;

  constructor(private readonly store: Store) {}

  /** The task's present state, then each new one, until it ends or is deleted, or the signal is raised. */
  async *states(id: number, signal: AbortSignal): AsyncGenerator<Task> {
    let changed: boolean;
    let wake = (): void => undefined;
    const onChange = (): void => {
      changed = true;
      wake();
    };
    const timer = setInterval(onChange, POLL_MS);
    this.changes.on(String(id), onChange).on('close', onChange);
    signal.addEventListener('abort', onChange);
    try {
      let last = '';
      while (!this.closed) {
        changed = false;
        const task = await this.store.despiteOutages(() => this.read(id), signal);
        if (!task) return;
        const state = [task.status, task.progress, task.step].join();
        if (state !== last) yield task;
        last = state;
        if (!isUnfinished(task) || signal.aborted) return;
        if (!changed) await new Promise<void>((resolve) => (wake = resolve));
      }
    } finally {
      clearInterval(timer);
      this.changes.off(String(id), onChange).off('close', onChange);
      signal.removeEventListener('abort', onChange);
    }
  }

  /** The task's last state, once it has ended or the signal is raised. */
  async waitFor(id: number, signal: AbortSignal): Promise<Task | undefined> {
    let last: Task | undefined;
    for await (const task of this.states(id, signal)) last = task;
    return last;
  }

  /** Ends every watch. */
  async close(): Promise<void> {
    this.closed = true;
    this.changes.emit('close');
    await this.listener?.end();
  }

  private async read(id: number): Promise<Task | null> {
    await this.listen();
    return this.closed ? null : this.store.db.task.findUnique({ where: { id } });
  }

  private async listen(): Promise<void> {
    if (this.listener || this.closed) return;
    const listener = (this.listener = new pg.Client(this.store.url));
    const forget = (): void => {
      if (this.listener === listener) this.listener = null;
    };
    listener.on('error', forget).on('notification', ({ payload }) => this.changes.emit(payload ?? ''));
    await listener
      .connect()
      .then(() => listener.query('LISTEN task_changed'))
      .catch(forget);
  }
}
