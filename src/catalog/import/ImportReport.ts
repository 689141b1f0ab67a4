import { OntomicsError } from '../../OntomicsError.js';

/** What an import read. */
export interface ImportReport {
  summary: string;
  counts: { name: string; value: number }[];
  /** What was skipped, repaired, guessed or left unmatched. */
  notes: string[];
  files: { name: string; digest: string }[];
}

export function countsOf(counts: Record<string, number>): ImportReport['counts'] {
  return Object.entries(counts).map(([name, value]) => ({ name, value }));
}

/** PostgreSQL indexes no text much longer. */
const MAX_LABEL_BYTES = 2000;

/** Returns a label from a file, unless it is too long to store. */
export function requireShortLabel(label: string, place: string): string {
  if (Buffer.byteLength(label) <= MAX_LABEL_BYTES) return label;
  const problem = `the name "${label.slice(0, 30)}…" is longer than ${MAX_LABEL_BYTES} bytes`;
  throw new OntomicsError('TOO_LARGE', `${place}: ${problem}.`);
}
