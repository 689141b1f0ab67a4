import { readFileSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';

export function asNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

/** `biological-process` for BIOLOGICAL_PROCESS; the API checks the value. */
export function asEnum(text: string): string {
  return text.toUpperCase().replaceAll('-', '_');
}

/** The text itself, or with `@` before a path, that file's. */
function textOrFile(text: string): string {
  try {
    return text.startsWith('@') ? new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(text.slice(1))) : text;
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

/** Items between commas or line ends. Repeating the option adds to them. */
export function asList(text: string, earlier: string[] = []): string[] {
  const items = textOrFile(text).split(/[,\r\n]/);
  return [...earlier, ...items.map((item) => item.trim().replace(/^"(.*)"$/, '$1')).filter(Boolean)];
}

export function asJson(text: string): unknown {
  const json = textOrFile(text);
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new InvalidArgumentError(`It must be JSON: ${(error as Error).message}`);
  }
}

/** `NAME=VALUE`, split at the first equals sign. */
export function asPair(text: string): [string, string] {
  const at = text.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('It must have the form NAME=VALUE.');
  return [text.slice(0, at), text.slice(at + 1)];
}
