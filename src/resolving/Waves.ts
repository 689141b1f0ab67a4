const WAVE_SIZE = 20_000;

/**
 * GraphQL starts on every item of every list at once, which for a million rows takes gigabytes and stalls all other
 * requests. So work beyond a wave's size waits until the database has answered the wave. The newest goes first, which
 * finishes what has been read before more is.
 */
export class Waves {
  private size = 0;
  private loads = 0;
  private isScheduled = false;
  private readonly waiting: { size: number; proceed: () => void }[] = [];

  constructor(private readonly beforeWave: () => void) {}

  /** Whether work of this size can start now. If not, it must wait for its `turn`. */
  admits(size: number): boolean {
    if (this.size >= WAVE_SIZE) return false;
    this.size += size;
    return true;
  }

  /** By default, a wave of its own. */
  turn(size = WAVE_SIZE): Promise<void> {
    return new Promise((proceed) => {
      this.waiting.push({ size, proceed });
      this.schedule();
    });
  }

  /** Holds back the next wave until this has ended. */
  async during<Loaded>(load: Promise<Loaded>): Promise<Loaded> {
    this.loads++;
    try {
      return await load;
    } finally {
      this.loads--;
      this.schedule();
    }
  }

  private schedule(): void {
    if (this.isScheduled || this.waiting.length === 0) return;
    this.isScheduled = true;
    setImmediate(() => {
      this.isScheduled = false;
      if (this.loads > 0) return;
      this.beforeWave();
      this.size = 0;
      while (this.waiting.length > 0 && this.admits(this.waiting.at(-1)!.size)) this.waiting.pop()!.proceed();
      this.schedule();
    });
  }
}
