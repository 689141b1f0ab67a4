import { sum } from '../base/collections.js';
import type { Attempt } from '../runs/attempts.js';
import { flagsAbove, SUSPECT_FLAG } from '../runs/jobFlags.js';

/** Imports have slots of their own, so that they never wait behind runs. */
const IMPORT_SLOTS = 2;
/** Beyond its slots a worker takes this many runs, each several times shorter than all that it is doing. */
const SPARE_SLOTS = 2;
const TIMES_SHORTER = 4;
/** A run that far outlasts its estimate counts by its age, less this factor: those waiting may be as misjudged. */
const ESTIMATE_ERROR = 3;
/** A run this small is taken however much memory the others need. */
const SMALL_MEGABYTES = 256;

export interface Capacity {
  slots: number;
  /** For all its runs together. */
  megabytes: number;
}

/** What a worker is doing, and so what more it can take. */
export class Workload {
  private readonly startTimes = new Map<Attempt, number>();

  constructor(private readonly capacity: Capacity) {}

  add(attempt: Attempt, now = performance.now()): void {
    this.startTimes.set(attempt, now);
  }

  remove(attempt: Attempt): void {
    this.startTimes.delete(attempt);
  }

  /** The flags of the jobs that it has no room for. */
  forbiddenFlags(now = performance.now()): string[] {
    const attempts = [...this.startTimes.keys()];
    const runs = attempts.filter(({ kind }) => kind !== 'IMPORT');
    return [
      ...(attempts.length - runs.length >= IMPORT_SLOTS ? ['IMPORT'] : []),
      ...(attempts.some(({ isSuspect }) => isSuspect) ? [SUSPECT_FLAG] : []),
      ...flagsAbove('seconds', this.roomInSeconds(runs, now)),
      ...flagsAbove('megabytes', this.roomInMegabytes(runs)),
    ];
  }

  private roomInSeconds(runs: Attempt[], now: number): number {
    if (runs.length < this.capacity.slots) return Infinity;
    if (runs.length >= this.capacity.slots + SPARE_SLOTS) return 0;
    const ageOf = (run: Attempt): number => (now - this.startTimes.get(run)!) / 1000;
    const lengths = runs.map((run) => Math.max(run.expectedSeconds, ageOf(run) / ESTIMATE_ERROR));
    return Math.min(...lengths) / TIMES_SHORTER;
  }

  private roomInMegabytes(runs: Attempt[]): number {
    if (runs.length === 0) return Infinity;
    return Math.max(this.capacity.megabytes - sum(runs.map((run) => run.expectedBytes)) / 2 ** 20, SMALL_MEGABYTES);
  }
}
