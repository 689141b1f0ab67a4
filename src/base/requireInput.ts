import { OntomicsError } from './OntomicsError.js';

export function requireInput(condition: unknown, message: string): asserts condition {
  if (!condition) throw new OntomicsError('BAD_USER_INPUT', message);
}

/** Returns the value if it lies from `least` to `most`. */
export function requireRange(name: string, value: number, least: number, most = Infinity): number {
  const range = most === Infinity ? `at least ${least}` : `from ${least} to ${most}`;
  requireInput(value >= least && value <= most, `\`${name}\` must be ${range}, not ${value}.`);
  return value;
}

const MAX_NAME_LENGTH = 200;

/** Returns the name of something new, without the spaces around it. */
export function requireName(what: string, name: string): string {
  const trimmed = name.trim();
  requireInput(
    trimmed.length > 0 && trimmed.length <= MAX_NAME_LENGTH && !/\p{Cc}/u.test(trimmed),
    `The name of ${what} must have 1 to ${MAX_NAME_LENGTH} characters, on one line.`,
  );
  return trimmed;
}
