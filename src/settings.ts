import { availableParallelism, totalmem } from 'node:os';
import { OntomicsError } from './OntomicsError.js';

function positiveSetting(variable: string, otherwise: number): number {
  const text = process.env[variable];
  if (!text) return otherwise;
  if (Number(text) > 0) return Number(text);
  throw new OntomicsError('SETUP', `${variable} must be a number above 0, not "${text}".`);
}

export interface Settings {
  /** How many one run may use. */
  threads: number;
  /** What one run may be expected to need. */
  maxRunGigabytes: number;
  maxRunHours: number;
}

/** What the environment sets; docs/performance.md lists it. */
export function readSettings(): Settings {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return {
    threads: Math.ceil(positiveSetting('ONTOMICS_THREADS', availableParallelism())),
    maxRunGigabytes: positiveSetting('ONTOMICS_MAX_RUN_GB', (0.75 * memory) / 2 ** 30),
    maxRunHours: positiveSetting('ONTOMICS_MAX_RUN_HOURS', 6),
  };
}
