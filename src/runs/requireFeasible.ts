import { OntomicsError } from '../base/OntomicsError.js';
import { readSettings } from '../base/settings.js';

/** A rough estimate of what a run needs. */
export interface Cost {
  bytes: number;
  /** On one core. */
  seconds: number;
  /** What to change to need less, as a sentence. */
  advice: string;
}

/** A worker with the annotations loaded. */
const BASE_BYTES = 400 * 2 ** 20;

const roughly = (amount: number): string =>
  Number(amount.toPrecision(2)).toLocaleString('en-US', { maximumFractionDigits: 6 });

/** Refuses a run that would not fit in memory, or would take absurdly long. */
export function requireFeasible({ bytes, seconds, advice }: Cost): void {
  const { maxRunGigabytes, maxRunHours } = readSettings();
  const limits: [needed: number, limit: number, unit: string, variable: string][] = [
    [(BASE_BYTES + bytes) / 2 ** 30, maxRunGigabytes, 'GB of memory', 'ONTOMICS_MAX_RUN_GB'],
    [seconds / 3600, maxRunHours, 'hours of computing', 'ONTOMICS_MAX_RUN_HOURS'],
  ];
  for (const [needed, limit, unit, variable] of limits) {
    if (needed <= limit) continue;
    throw new OntomicsError(
      'TOO_LARGE',
      `This run would need about ${roughly(needed)} ${unit}, and the limit (${variable}) is ${roughly(limit)}. ${advice}`,
    );
  }
}
