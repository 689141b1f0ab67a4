import type { Command } from 'commander';
import { requireInput } from '../../base/requireInput.js';
import type { SampleValueInput } from '../../generated/graphql.js';
import { asEnum, asList, asPair } from '../../terminal/argumentTypes.js';
import { print } from '../../terminal/output.js';
import { connect } from '../connect.js';
import type { StoreOptions } from '../storeLocation.js';
import { storeCommand } from './storeCommand.js';

type Options = StoreOptions & Record<string, unknown>;

function asValues(text: string, earlier: SampleValueInput[] = []): SampleValueInput[] {
  const [sample, value] = asPair(text);
  return [...earlier, { sample, value }];
}

/** An empty value on the command line is the API's null, which removes what the field sets. */
function changesOf(options: Record<string, unknown>): object {
  return Object.fromEntries(Object.entries(options).map(([field, value]) => [field, value === '' ? null : value]));
}

function editNamed(type: 'Study' | 'Dataset'): (name: string, options: Options) => Promise<void> {
  return async (name, { dataDir, ...changes }) => {
    requireInput(Object.keys(changes).length > 0, 'Say what to change; see --help.');
    const mutation = `mutation ($name: String!, $changes: ${type}Changes!) { update${type}(name: $name, changes: $changes) { id } }`;
    await (await connect({ dataDir })).client.request(mutation, { name, changes: changesOf(changes) });
    print(`Changed the ${type.toLowerCase()} "${name}".`);
  };
}

async function editAttribute(dataset: string, attribute: string, { dataDir, set, ...changes }: Options): Promise<void> {
  const hasChanges = Object.keys(changes).length > 0;
  requireInput(set || hasChanges, 'Say what to change; see --help.');
  const { client } = await connect({ dataDir });
  const edit = (field: string, argument: string, type: string, value: unknown): Promise<unknown> =>
    client.request(
      `mutation ($dataset: String!, $attribute: String!, $value: ${type}) {
        ${field}(dataset: $dataset, attribute: $attribute, ${argument}: $value) { id } }`,
      { dataset, attribute, value },
    );
  if (set) await edit('setAttribute', 'values', '[SampleValueInput!]!', set);
  if (hasChanges) await edit('updateAttribute', 'changes', 'AttributeChanges!', changesOf(changes));
  print(`Changed the attribute "${attribute}" of "${dataset}".`);
}

async function editRun(id: string, { dataDir, star, ...changes }: Options): Promise<void> {
  requireInput(star !== undefined || Object.keys(changes).length > 0, 'Say what to change; see --help.');
  const mutation = 'mutation ($id: ID!, $changes: RunChanges!) { updateRun(id: $id, changes: $changes) { id } }';
  await (
    await connect({ dataDir })
  ).client.request(mutation, { id, changes: { ...changesOf(changes), starred: star } });
  print(`Changed ${id}.`);
}

export function addEditCommands(program: Command): void {
  const parent = program
    .command('edit')
    .description("edit a study, a dataset, a sample attribute or a run; '' removes a value");
  const editCommand = (usage: string, description: string): Command =>
    storeCommand(parent, usage, description).option('--name <name>', 'its new name');

  editCommand('study <name>', 'a study').option('--description <text>', 'free text').action(editNamed('Study'));

  editCommand('dataset <name>', 'a dataset')
    .option('--description <text>', 'free text')
    .option('--study <name>', 'the study to move it to, created if need be')
    .option('--subject <attribute>', 'the attribute that tells which samples come from one subject')
    .option('--values <counts|linear|log>', 'the right kind of its values', asEnum)
    .action(editNamed('Dataset'));

  editCommand('attribute <dataset> <attribute>', 'a sample attribute')
    .option('--set <sample=value>', "a sample's value, creating the attribute if need be; may be repeated", asValues)
    .option('--kind <text|numeric|ordered>', 'how it is ordered and fitted', asEnum)
    .option('--levels <list>', 'all its values in order, separated by commas', asList)
    .option('--reference <level>', 'the level that others are compared with')
    .action(editAttribute);

  storeCommand(parent, 'run <id>', 'a run')
    .option('--title <text>', 'what to call it')
    .option('--note <text>', 'free text')
    .option('--star', 'mark it')
    .option('--no-star', 'take the mark away')
    .action(editRun);
}
