import { EventEmitter, once } from 'node:events';

/** A reader that takes nothing for this long counts as paused. */
const PAUSE_MS = 2000;

/** A limit on threads, under which those whose readers have paused make way for others. */
export class ThreadSlots {
  private readonly changes = new EventEmitter().setMaxListeners(0);
  /** What ends the thread of each paused reader, the longest paused first. */
  private readonly paused = new Set<() => Promise<void>>();

  constructor(private free: number) {}

  async take(signal: AbortSignal): Promise<void> {
    while (this.free === 0) {
      const [end] = this.paused;
      await (this.paused.delete(end) ? end() : once(this.changes, 'change', { signal }));
    }
    this.free--;
  }

  release(): void {
    this.free++;
    this.changes.emit('change');
  }

  /** Notes that a thread waits for its reader. `end` must release its slot. Returns what notes that the wait is over. */
  awaitReader(end: () => Promise<void>): () => void {
    const timer = setTimeout(() => {
      this.paused.add(end);
      this.changes.emit('change');
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      this.paused.delete(end);
    };
  }
}
