import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';

const SAVE_SHEET = 'Save the sheet as "CSV UTF-8"';
const UNPACK = 'Unpack it and give the file inside; only gzip is read as it is';

/** Signatures in hexadecimal, the more specific first. */
const BINARY_FORMATS: [signature: RegExp, name: string, fix: string][] = [
  [/^504b0304.*(5b436f6e74656e745f|786c2f|5f72656c732f|646f6350726f7073)/, 'an Excel workbook (xlsx)', SAVE_SHEET],
  [/^504b0304/, 'a zip archive', UNPACK],
  [/^d0cf11e0/, 'an Excel workbook (xls)', SAVE_SHEET],
  [/^(580a000000|524458..0a)/, 'an R data file (RDS or RData)', 'Write the table from R with write.csv()'],
  [/^89484446/, 'an HDF5 file (such as h5ad)', 'Export the table as tab-separated text'],
  [/^25504446/, 'a PDF document', 'Give the data as a text file'],
  [/^425a683.314159/, 'compressed with bzip2', UNPACK],
  [/^fd377a585a00/, 'compressed with xz', UNPACK],
  [/^28b52ffd/, 'compressed with zstd', UNPACK],
  [/^1f8b/, 'gzipped twice', 'Unpack it once with gunzip'],
  [/^.{514}7573746172(00|202000)/, 'a tar archive', UNPACK],
];

/** Refuses, by name, the binary formats that are most often given in place of text. */
export function refuseBinary(file: InputFile, head: Buffer): void {
  const hexadecimal = head.toString('hex', 0, 512);
  for (const [signature, name, fix] of BINARY_FORMATS) {
    if (signature.test(hexadecimal)) throw new FormatError(file, `The file is ${name}, not text. ${fix}.`);
  }
}
