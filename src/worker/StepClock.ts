const inSeconds = (milliseconds: number): number => Math.round(milliseconds) / 1000;

/** Tells the log where an attempt's time went. Until its process reports a step, it is starting. */
export class StepClock {
  private readonly start = performance.now();
  private readonly spent = new Map<string, number>();
  private current = { step: 'Starting', since: this.start };

  enter(next: string | null): void {
    const [{ step, since }, now] = [this.current, performance.now()];
    this.spent.set(step, (this.spent.get(step) ?? 0) + now - since);
    this.current = { step: next ?? step, since: now };
  }

  stop(): { seconds: number; steps: Record<string, number> } {
    this.enter(null);
    return {
      seconds: inSeconds(this.current.since - this.start),
      steps: Object.fromEntries([...this.spent].map(([step, milliseconds]) => [step, inSeconds(milliseconds)])),
    };
  }
}
