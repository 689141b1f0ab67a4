import { splitCells, type Separator } from './cells.js';

/** In order of preference: a semicolon before a comma, which may be a decimal mark. */
const SEPARATORS: Separator[] = ['\t', ';', ',', '|', ' '];

/** The most frequent number; of several, the one that comes last, since titles come first. */
export function mostFrequent(numbers: readonly number[]): number {
  const counts = new Map<number, number>();
  let best = numbers[0];
  for (const number of numbers) {
    counts.set(number, (counts.get(number) ?? 0) + 1);
    if (counts.get(number)! >= counts.get(best)!) best = number;
  }
  return best;
}

/** The separator that cuts the most lines into the same number of cells. Tabs are never there by chance. */
export function chooseSeparator(lines: readonly string[]): Separator {
  let best: Separator = '\t';
  let bestAgreement = 0;
  for (const separator of SEPARATORS) {
    const widths = lines.map((text) => countCells(text, separator));
    const lowerWidths = widths.slice(Math.floor(widths.length / 2));
    const splitWidths = lowerWidths.filter((width) => width > 1);
    if (splitWidths.length * 2 < lowerWidths.length) continue;
    if (separator === '\t') return separator;
    const width = mostFrequent(splitWidths);
    const above = widths[widths.indexOf(width) - 1];
    const hasShortHeader = above === width - 1 && above > 1;
    // Text splits at spaces by chance, so a ragged table still counts for its punctuation.
    const agreeing = widths.filter((other) => other === width).length + Number(hasShortHeader);
    const agreement = separator === ' ' ? agreeing : (agreeing + widths.filter((other) => other > 1).length) / 2;
    if (agreement > bestAgreement) [best, bestAgreement] = [separator, agreement];
  }
  return best;
}

function countCells(text: string, separator: Separator): number {
  const outsideQuotes = text.replace(/"[^"]*"/g, '""');
  const isPadding = separator === ' ' && /[,;|] /.test(outsideQuotes);
  return isPadding || !outsideQuotes.includes(separator) ? 1 : splitCells(text, separator).length;
}
