import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { MAX_LINE_BYTES } from '../limits.js';
import { tooLarge } from '../refuseExcess.js';
import type { CellFormat } from './cellFormats.js';
import type { XmlHandler, ZipArchive } from './ZipArchive.js';

const [LAST_ROW, LAST_COLUMN] = [1_048_576, 16_384];
const LONGEST_TEXT = 32_767;

/** Gathers the runs of a text, without the phonetic guides of Japanese. */
export class RichText {
  private text = '';
  private isGuide = false;

  open(element: string): void {
    if (element === 'rPh') this.isGuide = true;
  }

  close(element: string, text: string): void {
    if (element === 'rPh') this.isGuide = false;
    else if (element === 't' && !this.isGuide) this.text = (this.text + text).slice(0, LONGEST_TEXT);
  }

  take(): string {
    const { text } = this;
    this.text = '';
    return asCell(text);
  }
}

/** Text as a cell of a tab-separated line. */
function asCell(text: string): string {
  const plain = text
    .replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replace(/\p{Cc}+/gu, ' ');
  return plain.includes('"') ? `"${plain.replaceAll('"', '""')}"` : plain;
}

/** "AB12" gives 28. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) column = column * 26 + reference.charCodeAt(at) - 64;
  return column;
}

/** A worksheet as tab-separated text. A row gets the empty last cells that a workbook leaves out. */
export function worksheetText(
  file: InputFile,
  { archive, path, texts, formats }: { archive: ZipArchive; path: string; texts: string[]; formats: CellFormat[] },
): AsyncGenerator<Uint8Array> {
  const runs = new RichText();
  const output: string[] = [];
  let cells: string[] = [];
  let [row, column, width, rowLength] = [0, 0, 0, 0];
  let cell: { type?: string; style: number; value?: string; formula?: string } = { style: 0 };

  function textOf({ type, style, value, formula }: typeof cell): string {
    if (type === 'inlineStr') return runs.take();
    // A program that writes formulas without calculating them leaves no value, which must not pass for a missing one.
    if (!value) return formula === undefined || type === 'str' ? '' : asCell(`=${formula}`);
    if (type === 's') return texts[Number(value)] ?? fail('a cell refers to a text that it lacks');
    if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
    const isNumber = (type ?? 'n') === 'n' && Number.isFinite(Number(value));
    return isNumber ? (formats[style] ?? String)(Number(value)) : asCell(value);
  }
  function fail(reason: string): never {
    throw new FormatError(file, `The workbook is damaged (${reason}). Save it again.`, { line: row });
  }

  const handler: XmlHandler = {
    open(element, { r, t, s }) {
      if (element === 'c') {
        column = r ? columnOf(r) : column + 1;
        if (!(column >= 1 && column <= LAST_COLUMN)) fail('a cell lies outside the worksheet');
        cell = { type: t, style: Number(s ?? 0) };
      } else if (element === 'row') {
        const next = r ? Number(r) : row + 1;
        if (!(Number.isInteger(next) && next > row && next <= LAST_ROW)) fail('its rows are out of order');
        if (next > row + 1) output.push('\n'.repeat(next - row - 1));
        [row, column, cells, rowLength] = [next, 0, [], 0];
      } else runs.open(element);
    },
    close(element, text) {
      if (element === 'v') cell.value = text;
      else if (element === 'f') cell.formula = text;
      else if (element === 'c') {
        const content = textOf(cell);
        if (content !== '') cells[column - 1] = content;
        if ((rowLength += content.length) > MAX_LINE_BYTES) {
          throw tooLarge(file, `The row is longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MiB.`, row);
        }
      } else if (element === 'row') {
        if (cells.length > 0) cells.length = width = Math.max(width, cells.length);
        output.push(cells.join('\t'), '\n');
      } else runs.close(element, text);
    },
  };
  return archive.stream(path, handler, () => (output.length > 0 ? [Buffer.from(output.splice(0).join(''))] : []));
}
