import { availableParallelism, totalmem } from 'node:os';
import didYouMean, { ThresholdTypeEnums } from 'didyoumean2';
import { OntomicsError } from './OntomicsError.js';
import { quote } from './wording.js';

const LOG_LEVELS = ['error', 'warn', 'info'] as const;

interface Setting<Value> {
  variable: string;
  /** Completes "… must be". */
  expected: string;
  /** Undefined for a text that will not do. */
  parse: (text: string) => Value | undefined;
  otherwise: Value;
  /** Its text may hold a password, so no message repeats it. */
  isSecret?: boolean;
}

function amount(variable: string, otherwise: number): Setting<number> {
  const parse = (text: string): number | undefined =>
    Number(text) > 0 && Number(text) < Infinity ? Number(text) : undefined;
  return { variable, expected: 'a number above 0', parse, otherwise };
}

function count<Otherwise>(variable: string, otherwise: Otherwise): Setting<number | Otherwise> {
  const parse = (text: string): number | undefined =>
    Number.isSafeInteger(Number(text)) && Number(text) > 0 ? Number(text) : undefined;
  return { variable, expected: 'a whole number above 0', parse, otherwise };
}

function choice<Choice extends string>(
  variable: string,
  choices: readonly Choice[],
  otherwise: Choice,
): Setting<Choice> {
  const parse = (text: string): Choice | undefined => choices.find((each) => each === text.toLowerCase());
  return { variable, expected: `one of ${choices.join(', ')}`, parse, otherwise };
}

function secret(variable: string, isValid: (text: string) => boolean, expected: string): Setting<string | null> {
  const parse = (text: string): string | undefined => (isValid(text) ? text : undefined);
  return { variable, expected, parse, otherwise: null, isSecret: true };
}

function origins(variable: string): Setting<string[]> {
  const isOrigin = (text: string): boolean => /^https?:\/\/[^/*@?#]+\/?$/i.test(text) && URL.canParse(text);
  const parse = (text: string): string[] | undefined => {
    const items = text.split(/[\s,]+/).filter(Boolean);
    return items.every(isOrigin) ? items.map((item) => new URL(item).origin) : undefined;
  };
  return { variable, expected: 'origins such as https://lab.example:8443, between commas', parse, otherwise: [] };
}

/** With a bare / or # in the password, its parts would pass for a host and a database, and be named in errors. */
function isDatabaseUrl(text: string): boolean {
  // A socket's address may have a user and no host.
  const address = text.replace('@/', '@localhost/');
  return /^postgres(ql)?:\/\/[^#]*$/.test(address) && URL.canParse(address) && !new URL(address).pathname.includes('@');
}

const MOST_DEFAULT_SLOTS = 8;
const MEMORY_GIGABYTES = Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2 ** 30;

/** All that the environment can set; docs/settings.md explains each. */
export const SETTINGS = {
  databaseUrl: secret(
    'DATABASE_URL',
    isDatabaseUrl,
    'postgresql://USER:PASSWORD@HOST/NAME, with any / ? # in the password percent-encoded',
  ),
  serverUrl: secret(
    'ONTOMICS_URL',
    (text) => /^https?:\/\/[^@?#\s]+$/i.test(text),
    'an address such as http://127.0.0.1:4000, without a password',
  ),
  token: secret('ONTOMICS_TOKEN', (text) => /^[!-~]+$/.test(text), 'a token as `ontomics token create` printed it'),
  allowedOrigins: origins('ONTOMICS_ALLOWED_ORIGINS'),
  logLevel: choice('ONTOMICS_LOG_LEVEL', LOG_LEVELS, 'warn'),
  threads: count('ONTOMICS_THREADS', availableParallelism()),
  slots: count('ONTOMICS_SLOTS', null),
  maxRunGigabytes: amount('ONTOMICS_MAX_RUN_GB', 0.75 * MEMORY_GIGABYTES),
  maxRunHours: amount('ONTOMICS_MAX_RUN_HOURS', 6),
  maxRequestMegabytes: amount('ONTOMICS_MAX_REQUEST_MB', 32),
  maxDepth: count('ONTOMICS_MAX_DEPTH', 25),
  maxAliases: count('ONTOMICS_MAX_ALIASES', 1000),
  maxCost: count('ONTOMICS_MAX_COST', 500_000_000),
  maxValues: count('ONTOMICS_MAX_VALUES', 10_000_000),
  maxRunsPerRequest: count('ONTOMICS_MAX_RUNS_PER_REQUEST', 100),
  maxQueuedRuns: count('ONTOMICS_MAX_QUEUED_RUNS', 1000),
};

type Given = { [Name in keyof typeof SETTINGS]: (typeof SETTINGS)[Name]['otherwise'] };
export type Settings = Given & { slots: number };

/** A misspelt variable would leave a limit or an origin at its default without a word. */
function findMisspellings(): string[] {
  const known = Object.values(SETTINGS).map(({ variable }) => variable);
  const closely = { thresholdType: ThresholdTypeEnums.EDIT_DISTANCE, threshold: 1 };
  return Object.keys(process.env)
    .filter((name) => name.startsWith('ONTOMICS_') && !known.includes(name))
    .flatMap((name) => {
      const meant = didYouMean(name, known, closely);
      return meant ? [`There is no setting ${name}. Did you mean ${meant}?`] : [];
    });
}

function parseSettings(): Settings {
  const problems = findMisspellings();
  const values = Object.entries<Setting<unknown>>(SETTINGS).map(([name, setting]) => {
    const { variable, expected, parse, otherwise, isSecret } = setting;
    const text = process.env[variable]?.trim();
    if (!text) return [name, otherwise];
    const value = parse(text);
    if (value === undefined) problems.push(`${variable} must be ${expected}${isSecret ? '' : `, not ${quote(text)}`}.`);
    return [name, value];
  });
  if (problems.length > 0) throw new OntomicsError('SETUP', problems.join('\n'));
  const given = Object.fromEntries(values) as Given;
  return { ...given, slots: given.slots ?? Math.min(given.threads, MOST_DEFAULT_SLOTS) };
}

let settings: Settings | undefined;

/** The settings of this process. The first call reads them, and names every one that is wrong. */
export function readSettings(): Settings {
  return (settings ??= parseSettings());
}
