import { counted, listed } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { MAX_LINE_BYTES, MAX_SHEET_CELLS } from '../limits.js';
import { tooLarge } from '../refuseExcess.js';
import { attributeOf, type SampleAttribute } from '../samples/SampleAttribute.js';
import { endsInsideQuotes, filledWidth, type Separator, splitCells } from '../table/cells.js';
import { TABLE_BEGIN, TABLE_END, type TableBounds } from '../table/Table.js';
import type { Line } from '../text/LineSplitter.js';
import { readLines } from '../text/readLines.js';

/** What a GEO series matrix says above its values. */
export interface SeriesHeader {
  accession: string | undefined;
  title: string | undefined;
  platform: string | undefined;
  supplementaryFiles: string[];
  /** The samples' GSM accessions, which `attributes` and `aliases` follow. */
  samples: string[];
  attributes: SampleAttribute[];
  /** The titles and descriptions, by which the authors' own tables often know the samples. */
  aliases: string[][];
  /** Null if the table has no rows. */
  table: TableBounds | null;
  notes: string[];
}

const WANTED =
  /^[ "]*!(Series_(title|geo_accession|platform_id|supplementary_file)|Sample_(title|geo_accession|platform_id|description|(source_name|organism|characteristics)_ch\d))[ "]*([\t,;|]| (?="))/i;

const FIELD = /^[ "]*!(Series|Sample)_\w+[ "]*([\t,;|]| (?="))?/i;

/** GEO does not escape the quotes inside a cell, so a cell that only starts with one is open too. */
function isOpen(text: string): boolean {
  const separator = FIELD.exec(text)?.[2] as Separator | undefined;
  if (!separator || text.length > MAX_LINE_BYTES) return false;
  return endsInsideQuotes(text, separator) || /^".*[^"\s]\s*$/.test(text.slice(text.lastIndexOf('\t') + 1));
}

/** The lines of a series, with a field whose quoted text has line breaks as one. */
async function* readFields(file: InputFile): AsyncGenerator<Line> {
  let pending: Line | undefined;
  for await (const lines of readLines(file, 'a delimited table')) {
    for (const line of lines) {
      if (pending && !FIELD.test(line.text) && isOpen(pending.text)) {
        pending.text += ` ${line.text}`;
        continue;
      }
      if (pending) yield pending;
      pending = line;
    }
  }
  if (pending) yield pending;
}

export async function readSeriesHeader(file: InputFile): Promise<SeriesHeader> {
  const fields = new Map<string, string[][]>();
  let cellCount = 0;
  let begin: number | undefined;
  let rowCount = 0;
  for await (const { text, number } of readFields(file)) {
    if (begin !== undefined) {
      if (TABLE_END.test(text)) return describe(file, fields, null);
      if (/[^\s,;|"]/.test(text) && ++rowCount > 1)
        return describe(file, fields, { from: begin + 1, hasEndMark: true });
    } else if (TABLE_BEGIN.test(text)) begin = number;
    // People delete the marks along with the lines that they do not need.
    else if (/^"?ID_REF\b/i.test(text)) return describe(file, fields, { from: number });
    const match = WANTED.exec(text);
    if (!match) continue;
    const cells = splitCells(text, match.at(-1) as Separator).slice(1);
    const key = match[1].toLowerCase();
    if (!fields.has(key)) fields.set(key, []);
    fields.get(key)!.push(cells);
    if ((cellCount += cells.length) > MAX_SHEET_CELLS) throw tooManyCells(file);
  }
  throw new FormatError(file, 'The series matrix ends before its table does, so it was cut short. Download it again.');
}

function describe(file: InputFile, found: Map<string, string[][]>, table: TableBounds | null): SeriesHeader {
  const firstOf = (key: string): string[] => found.get(key)?.[0] ?? [];
  const accessions = firstOf('sample_geo_accession');
  const samples = accessions.slice(0, filledWidth(accessions));
  const notes: string[] = [];
  const cellsOf = (row: string[]): string[] => samples.map((_, sample) => row[sample] ?? '');
  const columns = [...sampleColumns(file, found, samples.length)];
  const garbled = columns.filter((column) => column.join().includes('\ufffd')).map(([name]) => name);
  if (garbled.length > 0) {
    notes.push(
      `Bytes that are not UTF-8 were replaced in ${listed(garbled)}; --encoding reads them as they were meant.`,
    );
  }
  // A series lists all of its platforms in the matrix of each.
  const platforms = found.get('sample_platform_id') ?? found.get('series_platform_id') ?? [];
  return {
    accession: firstOf('series_geo_accession').find((cell) => /^GSE\d{1,9}$/.test(cell)),
    title: firstOf('series_title')[0],
    platform: platforms.length === 1 ? platforms[0][0] : undefined,
    supplementaryFiles: (found.get('series_supplementary_file') ?? []).map(([url = '']) => url.split('/').at(-1)!),
    samples,
    attributes: columns.map(([name, cells]) => attributeOf(name, cellsOf(cells), { notes })),
    aliases: [firstOf('sample_title'), ...(found.get('sample_description') ?? [])].map(cellsOf),
    table,
    notes,
  };
}

function tooManyCells(file: InputFile): FormatError {
  return tooLarge(file, `The samples' characteristics exceed the limit of ${counted(MAX_SHEET_CELLS, 'cell')}.`);
}

/** A sample that lacks a characteristic has its later ones a line higher, so each cell goes by its own key. */
function sampleColumns(file: InputFile, fields: Map<string, string[][]>, sampleCount: number): Map<string, string[]> {
  const columns = new Map<string, string[]>();
  const spellings = new Map<string, string>();
  const put = (key: string, sample: number, value: string): void => {
    const name = spellings.get(key.toLowerCase()) ?? key;
    spellings.set(key.toLowerCase(), name);
    if (!columns.has(name)) columns.set(name, []);
    if (columns.size * sampleCount > MAX_SHEET_CELLS) throw tooManyCells(file);
    const cells = columns.get(name)!;
    cells[sample] = cells[sample] && cells[sample] !== value ? `${cells[sample]}; ${value}` : value;
  };
  for (const [field, rows] of fields) {
    const [, kind, channel = '1'] =
      /^sample_(title|source_name|organism|characteristics)(?:_ch(\d))?$/.exec(field) ?? [];
    if (!kind) continue;
    const suffix = channel === '1' ? '' : ` ch${channel}`;
    for (const row of rows) {
      row.slice(0, sampleCount).forEach((cell, sample) => {
        const pair = kind === 'characteristics' ? /^([^:]{1,200}):(.*)$/.exec(cell) : null;
        const [key, value] = pair ? [pair[1].trim(), pair[2].trim()] : [kind.replace('_', ' '), cell];
        if (value !== '') put(key + suffix, sample, value);
      });
    }
  }
  return columns;
}
