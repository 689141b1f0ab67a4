import type { Command } from 'commander';
import { designView, groupsOptions } from '../../analyses/groups/commandParts.js';
import * as descriptions from '../../analyses/list.js';
import { capitalized } from '../../base/wording.js';
import type { Design, Run } from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { addInputOptions } from '../../terminal/inputOptions.js';
import { print, printJson } from '../../terminal/output.js';
import { awaitEnd } from '../awaitEnd.js';
import { connect } from '../connect.js';
import type { StoreOptions } from '../storeLocation.js';
import { storeCommand } from './storeCommand.js';

type Options = StoreOptions & { json?: boolean; methods?: boolean };

async function runAnalysis(field: string, view: ResultView<never>, input: object, options: Options): Promise<void> {
  const { client } = await connect(options);
  const type = capitalized(field);
  const start = `query ($input: ${type}Input!) { started: ${field}(input: $input) { id status } }`;
  const { started } = await client.request<{ started: Run }>(start, { input });
  if (started.status === 'FAILED')
    console.error(`This run failed earlier; \`ontomics retry ${started.id}\` starts it again.`);
  await awaitEnd(client, 'run', started.id);
  const { run } = await client.request<{ run: Run & { result: never } }>(
    `query ($id: ID!) { run(id: $id) { id status provenance { input seconds } methods { text references } ... on ${type}Run { result { ${view.fields} } } } }`,
    { id: started.id },
  );
  const origin = started.status === 'SUCCEEDED' ? 'was already stored' : `took ${run.provenance.seconds?.toFixed(1)} s`;
  if (options.json) printJson(run);
  else if (options.methods) print(run.methods!.text, '', ...run.methods!.references);
  else print(`${run.id} ${origin}.`, ...view.describe(run.result));
}

function addAnalysisCommand(parent: Command, field: string, analysis: AnalysisCommand): void {
  const name = field.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  const command = storeCommand(parent, name, analysis.description)
    .option('--json', 'print the summary as JSON')
    .option('--methods', 'print a methods paragraph in place of the summary');
  if (name !== field) command.alias(field);
  const readInput = addInputOptions(command, `${capitalized(field)}Input`, analysis.options);
  command.action((options: Options) => runAnalysis(field, analysis.view, readInput(), options));
}

export function addRunCommands(program: Command): void {
  const parent = program.command('run').description('run an analysis, or show its stored result');
  for (const [field, { command }] of Object.entries(descriptions)) addAnalysisCommand(parent, field, command);

  const check = storeCommand(program, 'design', 'check a comparison of groups without running it').option(
    '--json',
    'print JSON',
  );
  const readGroups = addInputOptions(check, 'DifferentialExpressionInput', groupsOptions('groups'));
  check.action(async (options: Options) => {
    const { client } = await connect(options);
    const query = `query ($groups: GroupsInput!) { design(groups: $groups) { ${designView.fields} } }`;
    const { design } = await client.request<{ design: Design }>(query, readGroups());
    if (options.json) printJson(design);
    else print(...designView.describe(design));
  });

  storeCommand(program, 'cancel <run>', 'stop a run').action(async (id: string, options: Options) => {
    const { client } = await connect(options);
    const { run } = await client.request<{ run: Run }>('mutation ($id: ID!) { run: cancelRun(id: $id) { status } }', {
      id,
    });
    print(`${id}: ${run.status.toLowerCase()}.`);
  });

  storeCommand(program, 'retry <run>', 'start a failed or cancelled run again').action(
    async (id: string, options: Options) => {
      const { client } = await connect(options);
      await client.request('mutation ($id: ID!) { retryRun(id: $id) { id } }', { id });
      await awaitEnd(client, 'run', id);
      print(`${id}: succeeded.`);
    },
  );
}
