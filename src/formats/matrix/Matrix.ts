import type { Progress } from '../../base/Progress.js';
import type { StatedColumns } from '../columns/Column.js';
import type { ColumnUse } from '../columns/ColumnUse.js';
import type { InputFile } from '../InputFile.js';
import type { SampleAttribute } from '../samples/SampleAttribute.js';

export interface MatrixRow {
  label: string;
  /** One per sample, NaN where missing. The caller may keep it. */
  values: Float64Array;
  /** Where the row stands in the file, if it has a line of its own. */
  line?: number;
}

export interface StudyTitle {
  accession: string | undefined;
  title: string;
}

/** Expression values with genes in rows, whatever the format. What a format does not tell is left out. */
export interface Matrix {
  /** The file that messages about the whole matrix name. */
  file: InputFile;
  format: string;
  sampleNames: string[];
  /** Whether the names are made up, because the file has none. */
  hasUnnamedSamples?: boolean;
  /** Other lists of names by which a sheet may know the samples, such as their files'. */
  aliases?: string[][];
  /** To be iterated once. A bad row throws when it is reached. */
  rows: AsyncIterable<MatrixRow> | Iterable<MatrixRow>;
  /** Known in advance if the whole file has been read already. */
  rowCount?: number;
  /** Complete once `rows` is consumed, as is `countsIfWhole`. */
  notes: string[];
  valueKind?: ValueKind;
  /** The format usually holds counts, but its values may have been normalised since. */
  countsIfWhole?: boolean;
  /** The file records that logarithms were taken, though perhaps of other values than these. */
  logIfSmall?: boolean;
  /** The format holds intensities, though their logarithms may have been taken since. */
  linearIfLarge?: boolean;
  /** What each column of a table was taken for. */
  columns?: ColumnUse[];
  attributes?: SampleAttribute[];
  study?: StudyTitle;
  /** If the file holds several tables of values: their names, and the one that was read. */
  tables?: { names: string[]; chosen: string };
  /** Frees the scratch file that holds the rows, whether or not they were read. */
  close?: () => void;
}

export interface MatrixOptions extends StatedColumns {
  /** A code for missing values besides the usual ones, such as 999. */
  missing?: string;
  samplesInRows?: boolean;
  /** A worksheet, layer, column or measure, where the file holds several. */
  table?: string;
  /** The file is joined to others by its labels, so it has some. */
  isOneOfSeveral?: boolean;
  /** Those of these names that a sample sheet has. */
  namedInSheets?: (names: string[]) => Promise<ReadonlySet<string>>;
  /** Told of work that does not show in the reading of a file's bytes. */
  progress?: Progress;
}

export type ValueKind = 'COUNTS' | 'LINEAR' | 'LOG';
