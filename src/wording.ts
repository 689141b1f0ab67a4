import didYouMean from 'didyoumean2';
import { type ErrorCode, OntomicsError } from './OntomicsError.js';

/** "1 row", "4,147 rows". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? singular : plural}`;
}

/** The first few names, quoted, and how many more there are. */
export function listed(names: readonly string[], shown = 8): string {
  const more = names.length > shown ? ` and ${(names.length - shown).toLocaleString('en-US')} more` : '';
  return `"${names.slice(0, shown).join('", "')}"${more}`;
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
