import { unquotedText, valueText } from './cellText.js';
import { inChunks } from './inChunks.js';
import type { LabelledMatrix } from './LabelledMatrix.js';

/** A matrix as GCT 1.2, in which a missing value is an empty cell and a missing description is `na`. */
export function writeGct({ columns, rowCount, rows }: LabelledMatrix): AsyncIterable<string> {
  const head = `#1.2\n${rowCount}\t${columns.length}\nName\tDescription\t${columns.map(unquotedText).join('\t')}\n`;
  return inChunks(head, rows, ({ label, symbol, values }) => {
    let line = `${unquotedText(label)}\t${unquotedText(symbol ?? 'na')}`;
    for (const value of values) line += Number.isNaN(value) ? '\t' : `\t${valueText(value)}`;
    return `${line}\n`;
  });
}
