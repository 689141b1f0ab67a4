import { CombinedError } from 'urql';
import type { NamedRowFragment } from './generated/operations.js';

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const WHOLE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const THREE_DIGITS = new Intl.NumberFormat('en-US', { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
const MOMENT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

/** "4,147", "0.0312", "−2.50". */
export function formatNumber(value: number): string {
  const size = Math.abs(value);
  const isWhole = Number.isInteger(value) || size >= 100;
  const digits = isWhole ? WHOLE.format(size) : size < 1e-3 ? formatLog10(Math.log10(size)) : THREE_DIGITS.format(size);
  return (value < 0 ? '−' : '') + digits;
}

/** "3.2×10⁻⁴¹²" from its logarithm, since the number itself may be too small for a double. */
export function formatLog10(log10: number): string {
  if (log10 === -Infinity) return '<10⁻³⁰⁰';
  if (log10 >= -3) return (10 ** log10).toPrecision(2);
  const [mantissa, carry] = (10 ** (log10 - Math.floor(log10))).toExponential(1).split('e');
  const exponent = String(-Math.floor(log10) - Number(carry)).replace(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)]);
  return `${mantissa}×10⁻${exponent}`;
}

export function formatP(p: number): string {
  return formatLog10(Math.log10(p));
}

export function formatPercent(share: number, decimals = 1): string {
  return `${(100 * share).toFixed(decimals)}%`;
}

export function formatMoment(moment: string): string {
  return MOMENT.format(new Date(moment));
}

/** "1 row", "4,147 rows". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatNumber(count)} ${count === 1 ? singular : plural}`;
}

/** "a, b and c". */
export function inProse(items: string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "Biological process" for BIOLOGICAL_PROCESS. */
export function inWords(constant: string): string {
  return capitalized(constant.toLowerCase().replaceAll('_', ' '));
}

export function rowName({ gene, term, labels }: NamedRowFragment): string {
  return gene?.symbol ?? term?.name ?? labels[0];
}

export function errorMessage(error: unknown): string {
  if (!(error instanceof CombinedError)) return error instanceof Error ? error.message : String(error);
  return error.graphQLErrors[0]?.message ?? 'The server did not answer. Is Ontomics still running?';
}
