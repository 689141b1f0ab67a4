import { EventEmitter, once } from 'node:events';
import pg from 'pg';
import type { Task } from '../generated/prisma/client.js';
import type { Store } from '../store/Store.js';

/** Notifications are lost while the connection is down, so watchers also look by themselves this often. */
const POLL_MS = 2000;
/** A delete is seen a moment before its notification comes. */
const NOTICE_MS = 1000;

export const DELETION_CHANNEL = 'ontomics_deleted';

export function isUnfinished({ status }: Pick<Task, 'status'>): boolean {
  return status === 'QUEUED' || status === 'RUNNING';
}

/** Follows runs, imports and deletes, whichever process changes them, and through a restart of the database. */
export class TaskWatcher {
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private listener: pg.Client | null = null;
  private closed = false;
  private deletedAt = -Infinity;
  private relistening: NodeJS.Timeout | undefined;

  constructor(private readonly store: Store) {}

  async start(): Promise<void> {
    this.relistening = setInterval(() => void this.listen(), POLL_MS).unref();
    await this.listen();
  }

  /** Whether data or a run was deleted after this time, which is by `performance.now()`. */
  async hasDeletedSince(time: number): Promise<boolean> {
    if (this.deletedAt < time) {
      await once(this.changes, DELETION_CHANNEL, { signal: AbortSignal.timeout(NOTICE_MS) }).catch(() => undefined);
    }
    return this.deletedAt >= time;
  }

  /** The task's present state, then each new one, until it ends or is deleted, or the signal is raised. */
  async *states(id: number, signal: AbortSignal): AsyncGenerator<Task, 'deleted' | void> {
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
        if (!task) return this.closed ? undefined : 'deleted';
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
  async waitFor(id: number, signal: AbortSignal): Promise<Task | 'deleted' | undefined> {
    const states = this.states(id, signal);
    for (let last: Task | undefined; ;) {
      const state = await states.next();
      if (state.done) return state.value ?? last;
      last = state.value;
    }
  }

  /** Ends every watch. */
  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.relistening);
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
    listener.on('error', forget).on('notification', ({ channel, payload = '' }) => {
      if (channel === DELETION_CHANNEL) this.deletedAt = performance.now();
      this.changes.emit(channel === DELETION_CHANNEL ? channel : payload);
    });
    await listener
      .connect()
      .then(() => listener.query(`LISTEN task_changed; LISTEN ${DELETION_CHANNEL}`))
      .catch(forget);
  }
}
