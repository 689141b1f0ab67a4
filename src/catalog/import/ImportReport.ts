import { counted, quote } from '../../base/wording.js';
import { FormatError } from '../../formats/FormatError.js';
import { MAX_LABEL_BYTES } from '../../formats/limits.js';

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

/** Returns a label from a file, unless it is too long to store. */
export function requireShortLabel(label: string, file: { name: string }, line?: number): string {
  if (Buffer.byteLength(label) <= MAX_LABEL_BYTES) return label;
  const problem = `The name ${quote(label)} is longer than the limit of ${counted(MAX_LABEL_BYTES, 'byte')}.`;
  throw new FormatError(file, problem, { line, code: 'TOO_LARGE' });
}
