import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { NORMALIZE_CEL } from './FileKind.js';

const SAVE_SHEET = 'Save it as xlsx or as "CSV UTF-8", without a password';
const UNPACK = 'Unpack it and give the file inside; only gzip is read as it is';

/** Signatures in hexadecimal, the more specific first. */
const BINARY_FORMATS: [signature: RegExp, name: string, fix: string][] = [
  [
    /^504b0304.*(5b436f6e74656e745f|786c2f|5f72656c732f|646f6350726f7073)/,
    'an Excel workbook (xlsx)',
    'Give the file as it was published',
  ],
  [/^504b0304/, 'a zip archive', UNPACK],
  [/^d0cf11e0/, 'an old (xls) or locked Excel workbook', SAVE_SHEET],
  [
    /^(580a000000|524458..0a)/,
    'an R data file (RDS or RData)',
    'Load it in R and save the matrix with write.csv(); of a SummarizedExperiment, assay(x) and colData(x)',
  ],
  [/^(4000000004000000|3b01000000)/, 'a raw Affymetrix scan (CEL)', NORMALIZE_CEL],
  [
    /^49444154..000000/,
    'a raw Illumina scan (IDAT)',
    "Read it in R with limma's read.idat() and neqc(), and save $E with write.csv()",
  ],
  [
    /^(42414d01|4352414d0[234])/,
    'an alignment (BAM or CRAM)',
    'Count its reads per gene first, for example with featureCounts',
  ],
  [/^(5041523115|4152524f573100)/, 'a Parquet or Feather table', "Save it as text, for example with pandas' to_csv()"],
  [/^89484446/, 'an HDF5 file (such as h5ad)', 'It serves only as a matrix'],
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
