import { logFault } from '../base/log.js';

/** What a command must undo before the process ends, whether it finishes, fails or is interrupted. */
export class Cleanup {
  private readonly steps: (() => Promise<unknown>)[] = [];
  private running: Promise<void> = Promise.resolve();
  private starting: Promise<unknown> = Promise.resolve();

  add(step: () => Promise<unknown>): void {
    this.steps.push(step);
  }

  /** Holds off the cleanup until this start-up is over, so that nothing starts after it. */
  protect<Started>(startUp: Promise<Started>): Promise<Started> {
    this.starting = startUp.catch(() => undefined);
    return startUp;
  }

  /** Takes the steps in reverse order, each once. */
  run(): Promise<void> {
    return (this.running = this.running.then(async () => {
      await this.starting;
      for (let step = this.steps.pop(); step; step = this.steps.pop()) {
        await step().catch((error: unknown) => logFault('Stopping', error));
      }
    }));
  }
}

export const cleanup = new Cleanup();
