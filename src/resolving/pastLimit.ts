import { OntomicsError } from '../base/OntomicsError.js';
import { readSettings, type Settings, SETTINGS } from '../base/settings.js';

type Limit = Extract<keyof Settings, `max${string}`>;

/** The refusal for going past a limit, with `%` in the message standing for its value and its variable. */
export function pastLimit(limit: Limit, message: string): OntomicsError {
  const value = `${readSettings()[limit].toLocaleString('en-US')} (${SETTINGS[limit].variable})`;
  return new OntomicsError('TOO_LARGE', message.replace('%', value));
}
