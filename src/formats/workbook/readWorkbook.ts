import { posix } from 'node:path';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { detach } from '../text/detach.js';
import { type CellFormat, cellFormat } from './cellFormats.js';
import { RichText, worksheetText } from './worksheetText.js';
import { SAVE_AS_CSV, ZipArchive } from './ZipArchive.js';

export interface Worksheet {
  name: string;
  /** Its cells as tab-separated text, each row on the line of its number. */
  file: InputFile;
  /** Of its XML, in bytes. */
  size: number;
}

const WORKBOOK = 'xl/workbook.xml';

/** The visible worksheets of an xlsx file, in their order. They are unpacked as they are read. */
export async function readWorkbook(file: InputFile): Promise<Worksheet[]> {
  const archive = await ZipArchive.open(file);
  if (archive.sizeOf(WORKBOOK) === undefined) {
    const isSpreadsheet = ['content.xml', 'xl/workbook.bin', 'Index/Document.iwa'].some((path) => archive.sizeOf(path));
    throw new FormatError(
      file,
      isSpreadsheet
        ? `The file is a spreadsheet in another format than xlsx (ods, xlsb or Numbers). ${SAVE_AS_CSV}`
        : 'The file is a zip archive. Unpack it and give the files inside; only gzip is read as it is.',
    );
  }
  const paths = new Map<string | undefined, string>();
  await archive.parse('xl/_rels/workbook.xml.rels', {
    open(_, { Id, Type = '', Target = '' }) {
      const kind = Type.split('/').at(-1);
      paths.set(kind === 'worksheet' ? Id : kind, posix.resolve('/xl', Target).slice(1));
    },
  });
  const sheets: { name: string; path: string; size: number }[] = [];
  let from1904 = false;
  await archive.parse(WORKBOOK, {
    open(element, { name = '', state = 'visible', date1904, ...attributes }) {
      if (element === 'workbookPr' && (date1904 === '1' || date1904 === 'true')) from1904 = true;
      if (element !== 'sheet' || state !== 'visible') return;
      const path = paths.get(Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1]) ?? '';
      const size = archive.sizeOf(path);
      if (size) sheets.push({ name, path, size });
    },
  });
  if (sheets.length === 0) throw new FormatError(file, 'The workbook has no visible worksheet.');

  const texts = await readTexts(archive, paths.get('sharedStrings') ?? '');
  const formats = await readFormats(archive, paths.get('styles') ?? '', from1904);
  return sheets.map(({ name, path, size }) => {
    const text: InputFile = {
      name: sheets.length > 1 ? `${file.name} (${name})` : file.name,
      open: () => worksheetText(text, { archive, path, texts, formats }),
    };
    return { name, file: text, size };
  });
}

async function readTexts(archive: ZipArchive, path: string): Promise<string[]> {
  const texts: string[] = [];
  const runs = new RichText();
  await archive.parse(path, {
    open: (element) => runs.open(element),
    close: (element, text) => (element === 'si' ? texts.push(detach(runs.take())) : runs.close(element, text)),
  });
  return texts;
}

/** By the index that a cell gives as its style. */
async function readFormats(archive: ZipArchive, path: string, from1904: boolean): Promise<CellFormat[]> {
  const codes = new Map<number, string | undefined>();
  const formats: CellFormat[] = [];
  let section = '';
  await archive.parse(path, {
    open(element, { numFmtId, formatCode }) {
      const id = Number(numFmtId);
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(element)) section = element;
      else if (element === 'numFmt' && section === 'numFmts') codes.set(id, formatCode?.slice(0, 255));
      else if (element === 'xf' && section === 'cellXfs') formats.push(cellFormat(id, codes.get(id), { from1904 }));
    },
  });
  return formats;
}
