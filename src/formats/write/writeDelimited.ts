import { defuse, valueText } from './cellText.js';
import { inChunks } from './inChunks.js';
import type { Cell, Table } from './Table.js';

/** A table as TSV or CSV, quoted as in RFC 4180. */
export function writeDelimited({ columns, rows }: Table, separator: '\t' | ','): AsyncIterable<string> {
  const needsQuotes = new RegExp(`["\r\n${separator}]`);
  const textOf = (cell: Cell): string => {
    if (typeof cell !== 'string') return valueText(cell);
    const text = defuse(cell);
    return needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const lineOf = (cells: Cell[]): string => `${cells.map(textOf).join(separator)}\n`;
  return inChunks(lineOf(columns), rows, lineOf);
}
