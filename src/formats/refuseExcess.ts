import { counted } from '../base/wording.js';
import { FormatError } from './FormatError.js';
import type { InputFile } from './InputFile.js';
import {
  EXPANSION_JUDGED_FROM_BYTES,
  MAX_COLUMNS,
  MAX_ENTRIES,
  MAX_EXPANSION,
  MAX_ROWS,
  MAX_UNPACKED_BYTES,
  MAX_VALUES,
} from './limits.js';

export function tooLarge(file: InputFile, problem: string, line?: number): FormatError {
  return new FormatError(file, problem, { line, code: 'TOO_LARGE' });
}

/** Refuses a matrix by its shape, as declared or as read so far. */
export function refuseLargeMatrix(file: InputFile, rows: number, samples: number, line?: number): void {
  if (rows <= MAX_ROWS && samples <= MAX_COLUMNS && rows * samples <= MAX_VALUES) return;
  throw tooLarge(
    file,
    `${counted(rows, 'row')} × ${counted(samples, 'sample')} is beyond the limit of ${counted(MAX_ROWS, 'row')}, ` +
      `${counted(MAX_COLUMNS, 'sample')} and ${counted(MAX_VALUES, 'value')}, zeros included. ` +
      'Give a part of it; of single cells, the filtered matrix or sums by sample.',
    line,
  );
}

export function refuseManyEntries(
  file: InputFile,
  count: number,
  { noun, line }: { noun: string; line: number },
): void {
  if (count > MAX_ENTRIES)
    throw tooLarge(file, `The file has more than the limit of ${counted(MAX_ENTRIES, noun)}.`, line);
}

/** Refuses content that is too large, or that grows from its packed bytes as no real data does. */
export function refuseExpansion(file: InputFile, { packed, unpacked }: { packed: number; unpacked: number }): void {
  if (unpacked > MAX_UNPACKED_BYTES) {
    throw tooLarge(file, `The file unpacks to more than the limit of ${MAX_UNPACKED_BYTES / 2 ** 30} GiB.`);
  }
  if (unpacked > EXPANSION_JUDGED_FROM_BYTES && unpacked > MAX_EXPANSION * packed) {
    throw tooLarge(
      file,
      `The file unpacks to more than the limit of ${MAX_EXPANSION} times its size. If it is real data, give it as plain text.`,
    );
  }
}
