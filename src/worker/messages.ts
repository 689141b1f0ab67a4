// What passes between a worker and its task processes. Errors lose their class on the way, so they go as data.
import type { Attempt, Failure } from '../runs/attempts.js';

export interface Assignment {
  storeUrl: string;
  attempt: Attempt;
}

export interface ProgressReport {
  fraction: number;
  step: string | null;
}

export type Outcome =
  | { kind: 'succeeded' }
  /** `fault` is for the log, if it was no mistake of the user's. */
  | { kind: 'failed'; failure: Failure; fault?: string }
  /** The database went away under it. */
  | { kind: 'disconnected' }
  /** Its process ended; `cause` is a signal or an exit code. */
  | { kind: 'crashed'; cause: string };

export const OUT_OF_MEMORY: Outcome = {
  kind: 'failed',
  failure: { code: 'OUT_OF_MEMORY', message: 'The worker ran out of memory. Use fewer samples or genes.' },
};
