import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { Table, TABLE_BEGIN } from '../table/Table.js';
import { readLines } from '../text/readLines.js';

/** The first table of a SOFT file: a platform's record, its annotation file, or a series' family file. */
export async function openPlatformTable(file: InputFile): Promise<Table> {
  for await (const lines of readLines(file, 'a delimited table')) {
    const begin = lines.find(({ text }) => TABLE_BEGIN.test(text));
    if (begin) return Table.open(file, { from: begin.number + 1, hasEndMark: true });
  }
  throw new FormatError(
    file,
    "The GEO record has no table. Download the platform's full table; a sequencing platform has none and needs none.",
  );
}
