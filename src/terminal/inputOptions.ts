import { type Command, Option } from 'commander';
import { requireInput } from '../base/requireInput.js';
import { NESTED, type Range, RANGES } from '../generated/ranges.js';
import { asJson } from './argumentTypes.js';
import { encodingOption } from './geneListArgument.js';

/** An option, and the dotted path of the field of the API's input that it sets. */
export type InputOption = [
  path: string,
  flags: string,
  description: string,
  parse?: (text: string, earlier: never) => unknown,
];

export function under(prefix: string, options: InputOption[]): InputOption[] {
  return options.map(([path, ...rest]) => [`${prefix}.${path}`, ...rest]);
}

function rangeAt(type: string, [field, ...rest]: string[]): Range | undefined {
  if (rest.length === 0) return RANGES[type][field];
  return field in NESTED[type] ? rangeAt(NESTED[type][field], rest) : undefined;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Adds the options, and `--input` for any other field. Returns what reads the API's input from the parsed command. */
export function addInputOptions(
  command: Command,
  inputType: string,
  options: InputOption[],
): () => Record<string, unknown> {
  const fields = options.map(([path, flags, description, parse]) => {
    const range = rangeAt(inputType, path.split('.'));
    const option = new Option(flags, range ? `${description} (${range.wording})` : description);
    command.addOption(parse ? option.argParser(parse as (text: string) => unknown) : option);
    return { path: path.split('.'), name: option.attributeName() };
  });
  command.addOption(encodingOption());
  command.option('--input <json>', "the API's input, or @FILE; the other options add to it", asJson);
  command.addHelpText(
    'after',
    '\nA <list> is separated by commas, or is @FILE with one item a line. A file of genes may also be a table.',
  );

  return () => {
    const values = command.opts<Record<string, unknown>>();
    const input = values.input ?? {};
    requireInput(isObject(input), '--input must be a JSON object.');
    for (const { path, name } of fields) {
      if (values[name] === undefined) continue;
      let parent = input;
      for (const field of path.slice(0, -1)) {
        const child = parent[field];
        parent = parent[field] = isObject(child) ? child : {};
      }
      parent[path[path.length - 1]] = values[name];
    }
    return input;
  };
}
