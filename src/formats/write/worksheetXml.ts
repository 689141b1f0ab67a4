import { valueText } from './cellText.js';
import { inChunks } from './inChunks.js';
import type { Cell, Table } from './Table.js';

export const SPREADSHEET_NAMESPACE = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** Plain, text and heading. `quotePrefix` keeps text from turning into a formula or a date when its cell is edited. */
export const STYLES_XML =
  `<styleSheet xmlns="${SPREADSHEET_NAMESPACE}"><fonts count="2">` +
  '<font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>' +
  '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>' +
  '<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="3">' +
  '<xf xfId="0"/><xf xfId="0" quotePrefix="1"/><xf xfId="0" fontId="1" applyFont="1" quotePrefix="1"/></cellXfs>' +
  '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>';
const [TEXT_STYLE, HEADING_STYLE] = [1, 2];

const MAX_CELL_LENGTH = 32_767;
const CUT_MARK = ' … (cut short; the TSV has all)';
const FROZEN_HEADINGS =
  '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';

/** Characters that XML cannot hold are written _xHHHH_, as is an underscore that would be read so (ECMA-376, ST_Xstring). */
export function escapeXml(text: string): string {
  return text
    .replace(
      /[^\P{Cc}\t\r\n\x7f-\x9f]|[\ufffe\uffff]|_(?=x[\dA-Fa-f]{4}_)/gu,
      (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    )
    .replace(/[&<>"\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A, B … Z, AA … */
function columnLetters(index: number): string {
  return (index < 26 ? '' : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

function cellXml(cell: Cell, address: string, textStyle: number): string {
  if (cell === null || Number.isNaN(cell)) return '';
  if (typeof cell === 'boolean') return `<c r="${address}" t="b"><v>${Number(cell)}</v></c>`;
  if (Number.isFinite(cell)) return `<c r="${address}"><v>${cell}</v></c>`;
  const whole = typeof cell === 'string' ? cell : valueText(cell);
  const text = whole.length > MAX_CELL_LENGTH ? whole.slice(0, MAX_CELL_LENGTH - CUT_MARK.length) + CUT_MARK : whole;
  return `<c r="${address}" s="${textStyle}" t="inlineStr"><is><t xml:space="preserve">${escapeXml(text)}</t></is></c>`;
}

/** One sheet of a workbook. Its text is inline, since a table of shared strings would have to be held in memory. */
export async function* worksheetXml({ columns, rowCount, rows }: Table): AsyncGenerator<string> {
  const letters = columns.map((_, index) => columnLetters(index));
  let number = 0;
  const rowXml = (cells: Cell[]): string => {
    const style = ++number === 1 ? HEADING_STYLE : TEXT_STYLE;
    return `<row r="${number}">${cells.map((cell, index) => cellXml(cell, letters[index] + number, style)).join('')}</row>`;
  };
  const head =
    `${XML_DECLARATION}<worksheet xmlns="${SPREADSHEET_NAMESPACE}"><dimension ref="A1:${letters.at(-1)}${rowCount + 1}"/>` +
    `${FROZEN_HEADINGS}<sheetFormatPr defaultColWidth="16" defaultRowHeight="15"/><sheetData>${rowXml(columns)}`;
  yield* inChunks(head, rows, rowXml);
  yield '</sheetData></worksheet>';
}
