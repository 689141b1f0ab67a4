import { FormatError } from './FormatError.js';
import type { InputFile } from './InputFile.js';
import { detach } from './text/detach.js';
import type { Line } from './text/LineSplitter.js';
import { readHead } from './text/readBytes.js';
import { readLines } from './text/readLines.js';
import { chooseWorksheet } from './workbook/chooseWorksheet.js';
import { readWorkbook, type Worksheet } from './workbook/readWorkbook.js';

export type Container = 'table' | 'gct' | 'series' | 'soft' | 'classes' | 'matrixMarket' | 'hdf5';

export interface InspectedFile {
  /** The file as text, unless it is HDF5: of a workbook, one worksheet. */
  file: InputFile;
  container: Container;
  /** Its first lines; of GCT, from its version on. */
  head: Line[];
  /** For a workbook, all its worksheets and the one that `file` is. */
  workbook?: { worksheets: Worksheet[]; chosen: Worksheet };
}

const HEAD_LINES = 8;
const HDF5 = Buffer.from('\x89HDF', 'latin1');
const ZIP = Buffer.from('PK\x03\x04', 'latin1');

const GCT_VERSION = /^"?#\s?1\.[23][\t ,;|"]*$/m;

/** Each pattern is tried on the first lines, joined by line feeds. */
const SIGNATURES: [Container, RegExp][] = [
  ['gct', GCT_VERSION],
  ['matrixMarket', /^%%MatrixMarket/i],
  ['soft', /^(\^(DATABASE|PLATFORM|SERIES|SAMPLE|DATASET|Annotation)\b|!(Platform|Annotation)_)/i],
  ['series', /^[ "]*!(Series|Sample)_(?!matrix)/im],
  ['classes', /^("?\d+["\t ,;]+\d+["\t ,;]+1["\t ,;]*\n"?#|"?#numeric\b)/i],
];

/** Tells how a file is to be opened from its first bytes and lines. `table` names the worksheet of a workbook. */
export async function inspectFile(original: InputFile, table?: string): Promise<InspectedFile> {
  const signature = (await readHead(original)).subarray(0, 4);
  if (signature.equals(HDF5)) return { file: original, container: 'hdf5', head: [] };
  const worksheets = signature.equals(ZIP) ? await readWorkbook(original) : null;
  const workbook = worksheets ? { worksheets, chosen: await chooseWorksheet(worksheets, table) } : undefined;
  const file = workbook?.chosen.file ?? original;
  const head: Line[] = [];
  const lenient = { ...file, mayHaveStrayBytes: true };
  for await (const lines of readLines(lenient)) {
    // Only a line's start tells anything, and a matrix's lines can be megabytes long.
    const starts = lines.slice(0, 100).map((line) => ({ ...line, text: detach(line.text.slice(0, 300)) }));
    head.push(...starts.filter(({ text }) => /[^\s,;|"]/.test(text)));
    if (head.length >= HEAD_LINES) break;
  }
  head.splice(HEAD_LINES);
  const start = head.map(({ text }) => text).join('\n');
  const [container] = SIGNATURES.find(([, pattern]) => pattern.test(start)) ?? ['table'];
  if (container === 'gct')
    head.splice(
      0,
      head.findIndex(({ text }) => GCT_VERSION.test(text)),
    );
  const isFromGeo = container === 'series' || container === 'soft';
  return { file: isFromGeo && !workbook ? lenient : file, container, head, workbook };
}

/** The file itself if it is text, and a worksheet if it is a workbook. */
export async function asText(file: InputFile): Promise<InputFile> {
  const inspected = await inspectFile(file);
  if (inspected.container !== 'hdf5') return inspected.file;
  throw new FormatError(file, 'The file is HDF5 (such as h5ad), which serves only as a matrix. Give a table as text.');
}
