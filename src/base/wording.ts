import didYouMean from 'didyoumean2';
import { type ErrorCode, OntomicsError } from './OntomicsError.js';

/** "4,147". */
export function inDigits(count: number): string {
  return count.toLocaleString('en-US');
}

/** "1 row", "4,147 rows". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${inDigits(count)} ${count === 1 ? singular : plural}`;
}

const LONGEST_QUOTATION = 60;

/** A user's text, quoted and cut to a length that suits a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTATION ? `${text.slice(0, LONGEST_QUOTATION)}…` : text);
}

/** "a, b and 3 more". */
export function joined(items: readonly string[], shown = 10): string {
  const more = items.length > shown ? ` and ${inDigits(items.length - shown)} more` : '';
  return items.slice(0, shown).join(', ') + more;
}

/** The same for names, each quoted. */
export function listed(names: readonly string[], shown = 10): string {
  return joined(names.map(quote), shown);
}

/** The error for a name that is not among the choices, with the likeliest one. */
export function unknownName(
  what: string,
  name: string,
  choices: readonly string[],
  code: ErrorCode = 'BAD_USER_INPUT',
): OntomicsError {
  const likeliest = name.length < 200 ? didYouMean(name, choices) : null;
  const suggestion = likeliest ? ` Did you mean "${likeliest}"?` : '';
  const options = choices.length > 0 ? `The choices are ${listed(choices, 25)}.` : 'There is none to choose from.';
  return new OntomicsError(code, `There is no ${what} "${name}".${suggestion} ${options}`);
}

/** "a, b, and c". */
export function inProse(items: readonly string[]): string {
  return new Intl.ListFormat('en').format(items);
}

/** "biological process" for BIOLOGICAL_PROCESS. */
export function inWords(constant: string): string {
  return constant.toLowerCase().replaceAll('_', ' ');
}

export function capitalized(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}
