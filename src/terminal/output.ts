export type Cell = string | number | boolean | null | undefined;

/** Names come from users' files, and must not be able to send commands to a terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, '�');
}

export function print(...lines: (string | false | null | undefined)[]): void {
  console.log(printable(lines.filter((line) => typeof line === 'string').join('\n')));
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

export function formatCell(cell: Cell): string {
  if (typeof cell === 'boolean') return cell ? 'yes' : 'no';
  if (typeof cell !== 'number' || Number.isInteger(cell)) return String(cell ?? '');
  return Math.abs(cell) < 0.001 ? cell.toExponential(1) : String(Number(cell.toPrecision(3)));
}

/** From its logarithm, since p itself may be too small for a double. */
export function formatP(pValue?: { log10P: number } | null): Cell {
  if (!pValue) return null;
  const exponent = Math.floor(pValue.log10P);
  if (exponent >= -3) return formatCell(10 ** pValue.log10P);
  const [mantissa, carry] = (10 ** (pValue.log10P - exponent)).toExponential(1).split('e');
  return `${mantissa}e${exponent + Number(carry)}`;
}

export function formatQ(pValue?: { adjusted?: number | null } | null): Cell {
  return pValue?.adjusted === 0 ? '<1e-300' : pValue?.adjusted;
}

/** Aligned columns under their headings; null if there is no row. */
export function table(rows: Record<string, Cell>[]): string | null {
  if (rows.length === 0) return null;
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(formatCell))];
  const widths = lines[0].map((_, column) => lines.reduce((width, line) => Math.max(width, line[column].length), 0));
  const align = (line: string[]): string => line.map((cell, column) => cell.padEnd(widths[column])).join('  ');
  return lines.map((line) => align(line).trimEnd()).join('\n');
}

export const section = (rows: Parameters<typeof table>[0]): string | null =>
  rows.length > 0 ? `\n${table(rows)}` : null;

/** A table under its title; nothing if it has no row. */
export function titled(title: string, rows: Record<string, Cell>[]): string | null {
  return rows.length > 0 ? `\n${title}\n${table(rows)}` : null;
}

export function shellWord(text: string): string {
  return /^[\w.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
