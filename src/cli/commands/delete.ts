import type { Command } from 'commander';
import { requireInput } from '../../base/requireInput.js';
import { askYesOrNo, hasTerminal } from '../../base/terminal.js';
import { inWords } from '../../base/wording.js';
import type { Deletion } from '../../generated/graphql.js';
import { print, table } from '../../terminal/output.js';
import { connect } from '../connect.js';
import type { StoreOptions } from '../storeLocation.js';
import { storeCommand } from './storeCommand.js';

const DELETES: [what: string, mutation: string, argumentNames: string[], description: string][] = [
  ['study', 'deleteStudy', ['name'], 'a study, with its datasets and their runs'],
  ['dataset', 'deleteDataset', ['name'], 'a dataset, with its runs'],
  ['attribute', 'deleteAttribute', ['dataset', 'attribute'], 'a sample attribute'],
  ['annotations', 'deleteAnnotationSet', ['name'], 'an annotation set, with the runs that read it'],
  ['collection', 'deleteCollection', ['name'], 'a collection, with the runs that read it'],
  ['results', 'deleteResults', ['name'], 'imported results, with the runs that read them'],
  ['orthologues', 'deleteOrthologues', ['name'], 'a table of orthologues, with the runs that read it'],
  ['ontology', 'deleteOntology', ['name'], 'a GO release, with its annotation sets and their runs'],
];

export function addDeleteCommands(program: Command): void {
  const parent = program.command('delete').description('delete something, after saying what goes with it');
  for (const [what, field, names, description] of DELETES) {
    const command = storeCommand(parent, [what, ...names.map((name) => `<${name}>`)].join(' '), description);
    const mutation = `mutation ($dryRun: Boolean!, ${names.map((name) => `$${name}: String!`).join()}) {
      deletion: ${field}(dryRun: $dryRun, ${names.map((name) => `${name}: $${name}`).join()}) {
        summary storedRuns { nodes { id analysis title } } } }`;
    command.option('--yes', 'do not ask').action(async () => {
      const options = command.opts<StoreOptions & { yes?: boolean }>();
      const { client } = await connect(options);
      const target = Object.fromEntries(names.map((name, index) => [name, command.args[index]]));
      const send = async (dryRun: boolean): Promise<void> => {
        const { deletion } = await client.request<{ deletion: Deletion }>(mutation, { ...target, dryRun });
        const runs = deletion.storedRuns.nodes.map(({ id, analysis, title }) => ({
          id,
          analysis: inWords(analysis),
          title,
        }));
        print(deletion.summary, table(runs));
      };
      if (!options.yes) {
        await send(true);
        requireInput(hasTerminal(), 'Nothing was deleted. Add --yes to go ahead.');
        requireInput(await askYesOrNo('Go ahead?'), 'Nothing was deleted.');
      }
      await send(false);
    });
  }

  storeCommand(parent, 'run <id>', 'a run and its result')
    .option('--dependents', 'also the runs that rest on it')
    .action(async (id: string, { dependents = false, ...options }: StoreOptions & { dependents?: boolean }) => {
      const mutation = 'mutation ($id: ID!, $dependents: Boolean!) { deleteRun(id: $id, dependents: $dependents) }';
      await (await connect(options)).client.request(mutation, { id, dependents });
      print(`Deleted ${id}.`);
    });
}
