import type { Cell } from './Table.js';

/** A spreadsheet skips leading spaces and quotes. Signs alone, as in the genotype -/-, can call nothing. */
const FORMULA = /^[\s"]*(?:=|[-+@][^\p{L}\p{N}]*[\p{L}\p{N}])/u;
const SIGNED_NUMBER = /^[-+](?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;

/** Text that a spreadsheet would run gets an apostrophe before it, as OWASP advises against CSV injection. */
export function defuse(text: string): string {
  return FORMULA.test(text) && !SIGNED_NUMBER.test(text) ? `'${text}` : text;
}

/** For formats without quoting, where a tab or a line end would start another cell. */
export function unquotedText(text: string): string {
  return defuse(text.replace(/[\t\r\n]/g, ' '));
}

/** As R writes it, which pandas reads too. A number has the fewest digits that give it back exactly. */
export function valueText(value: Exclude<Cell, string>): string {
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (Number.isFinite(value)) return String(value);
  return value === Infinity ? 'Inf' : value === -Infinity ? '-Inf' : 'NA';
}
