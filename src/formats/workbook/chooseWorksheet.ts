import type { Worksheet } from './readWorkbook.js';

const LEAST_SHARE = 0.1;

/** The worksheet of this name, else the first that is no mere cover: not far smaller than the largest, and a table. */
export async function chooseWorksheet(worksheets: Worksheet[], name?: string): Promise<Worksheet> {
  const named = worksheets.find((worksheet) => worksheet.name.toLowerCase() === name?.toLowerCase());
  if (named) return named;
  const largest = worksheets.reduce((most, { size }) => Math.max(most, size), 0);
  const large = worksheets.filter(({ size }) => size >= LEAST_SHARE * largest);
  if (large.length === 1) return large[0];
  for (const worksheet of large) {
    for await (const start of worksheet.file.open()) {
      if (/\t-?\d[\d.e-]*[\t\n]/.test(Buffer.from(start).toString())) return worksheet;
      break;
    }
  }
  return large[0];
}
