import { Readable } from 'node:stream';
import { ZipFile } from 'yazl';
import { OntomicsError } from '../../base/OntomicsError.js';
import { counted } from '../../base/wording.js';
import type { Table } from './Table.js';
import { escapeXml, SPREADSHEET_NAMESPACE, STYLES_XML, worksheetXml, XML_DECLARATION } from './worksheetXml.js';

export interface Sheet {
  /** At most 31 letters, digits and hyphens. */
  name: string;
  table: Table;
}

const [MAX_ROWS, MAX_COLUMNS] = [2 ** 20 - 1, 2 ** 14];
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
/** A fixed date makes equal results equal files. */
const ENTRY = { mtime: new Date(2000, 0, 1), forceDosTimestamp: true };

export function fitsSheet({ rowCount, columns }: Table): boolean {
  return rowCount <= MAX_ROWS && columns.length <= MAX_COLUMNS;
}

function refuseLarge({ name, table }: Sheet): void {
  if (fitsSheet(table)) return;
  const size = (rows: number, width: number): string => `${counted(rows, 'row')} of ${counted(width, 'column')}`;
  throw new OntomicsError(
    'TOO_LARGE',
    `The table "${name}" has ${size(table.rowCount, table.columns.length)}, and a sheet holds ${size(MAX_ROWS, MAX_COLUMNS)}. Take it as TSV or CSV.`,
  );
}

function relationshipsXml(parts: { type: string; path: string }[]): string {
  const items = parts.map(
    ({ type, path }, index) => `<Relationship Id="rId${index + 1}" Type="${RELATIONSHIPS}/${type}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${PACKAGE}/relationships">${items.join('')}</Relationships>`;
}

const sheetPath = (index: number): string => `worksheets/sheet${index + 1}.xml`;

/** The parts that tie the sheets into a workbook, by path. */
function frameOf(sheets: readonly Sheet[]): Record<string, string> {
  const parts = [
    ...sheets.map((_, index) => ({ type: 'worksheet', path: sheetPath(index) })),
    { type: 'styles', path: 'styles.xml' },
  ];
  const types = [{ type: 'sheet.main', path: 'workbook.xml' }, ...parts].map(
    ({ type, path }) =>
      `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`,
  );
  const tabs = sheets.map(
    ({ name }, index) => `<sheet name="${escapeXml(name)}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`,
  );
  return {
    '[Content_Types].xml':
      `<Types xmlns="${PACKAGE}/content-types"><Default Extension="xml" ContentType="application/xml"/>` +
      `<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${types.join('')}</Types>`,
    '_rels/.rels': relationshipsXml([{ type: 'officeDocument', path: 'xl/workbook.xml' }]),
    'xl/workbook.xml':
      `<workbook xmlns="${SPREADSHEET_NAMESPACE}" xmlns:r="${RELATIONSHIPS}">` +
      `<bookViews><workbookView/></bookViews><sheets>${tabs.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationshipsXml(parts),
    'xl/styles.xml': STYLES_XML,
  };
}

/** Tables as an Office Open XML workbook (ECMA-376). Rows are read only as fast as its bytes are taken. */
export async function* writeXlsx(sheets: readonly Sheet[]): AsyncGenerator<Uint8Array> {
  sheets.forEach(refuseLarge);
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const fail = (error: Error): void => void output.destroy(error);
  zip.on('error', fail);
  for (const [path, xml] of Object.entries(frameOf(sheets)))
    zip.addBuffer(Buffer.from(XML_DECLARATION + xml), path, ENTRY);
  const sources = sheets.map(({ table }) =>
    Readable.from(worksheetXml(table), { objectMode: false }).on('error', fail),
  );
  sources.forEach((source, index) => zip.addReadStream(source, `xl/${sheetPath(index)}`, ENTRY));
  zip.end();
  try {
    yield* output as AsyncIterable<Uint8Array>;
  } finally {
    for (const source of sources) source.destroy();
  }
}
