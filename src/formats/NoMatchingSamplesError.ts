import { listed } from '../base/wording.js';
import { FormatError } from './FormatError.js';
import type { InputFile } from './InputFile.js';

/** A sample sheet that names none of the matrix's samples. If `entries` are its row labels, its samples are in rows. */
export class NoMatchingSamplesError extends FormatError {
  constructor(
    file: InputFile,
    readonly entries: string[],
    sampleNames: readonly string[],
  ) {
    super(
      file,
      `No column holds the names of the matrix's samples. The sheet has ${listed(entries, 3) || 'no names'}; ` +
        `the matrix has ${listed(sampleNames, 3)}. Give the samples the same names in both files.`,
    );
  }
}
