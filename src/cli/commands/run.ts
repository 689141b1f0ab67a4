import type { Command } from 'commander';
import type { Design, Run } from '../../generated/graphql.js';
import { asEnum, asJson, asList, asNumber } from '../argumentTypes.js';
import { awaitEnd } from '../awaitEnd.js';
import { connect } from '../connect.js';
import { print, printJson } from '../output.js';
import type { StoreOptions } from '../storeLocation.js';
import {
  addInputOptions,
  ANNOTATIONS_OPTION,
  enrichmentOptions,
  EVIDENCE_OPTIONS,
  groupsOptions,
  type InputOption,
  matrixOptions,
  PREDICTION_OPTIONS,
  SOURCE_OPTIONS,
  TRAINING_OPTIONS,
} from './inputOptions.js';
import * as views from './resultViews.js';
import { storeCommand } from './storeCommand.js';

export interface AnalysisCommand {
  /** Its field of `Query`. */
  field: string;
  description: string;
  options: InputOption[];
  view: views.ResultView<never>;
}

type Options = StoreOptions & { json?: boolean; methods?: boolean };

const SEED: InputOption = ['seed', '--seed <number>', 'for what is random', asNumber];

const ANALYSES: AnalysisCommand[] = [
  {
    field: 'quality',
    description: 'library sizes, distributions, a sample PCA and outliers',
    options: matrixOptions('matrix'),
    view: views.qualityView,
  },
  {
    field: 'preclustering',
    description: 'split GO classes into subclasses of similar profiles',
    options: [
      ...matrixOptions('matrix'),
      ANNOTATIONS_OPTION,
      ['aspect', '--aspect <aspect>', 'biological-process, molecular-function or cellular-component', asEnum],
      ['columns.meansBy', '--means-by <attribute>', "use each level's mean"],
      ['columns.interactionWith', '--interaction-with <attribute>', 'use the interaction of gene and level'],
      ['crossedWith', '--crossed-with <list>', 'further attributes of a factorial design', asList],
      ['minGenes', '--min-genes <count>', 'the least size of a class or subclass', asNumber],
      ['maxGenes', '--max-genes <count>', 'the largest size of a class', asNumber],
      ['maxClusters', '--max-clusters <count>', 'the most components in a class', asNumber],
      ['propagate', '--propagate', 'give a term the genes of the terms below it'],
      ...EVIDENCE_OPTIONS,
      ['chanceRounds', '--chance-rounds <count>', 'of random classes; 0 skips the chance level', asNumber],
      SEED,
    ],
    view: views.preclusteringView,
  },
  {
    field: 'biclustering',
    description: 'find genes that move together in some samples',
    options: [
      ...matrixOptions('matrix'),
      ANNOTATIONS_OPTION,
      ['algorithm', '--algorithm <pattern-search|smob>', 'the search', asEnum],
      ['inverted', '--inverted <true|false>', 'whether a row may follow the pattern upside down', asJson],
      ['count', '--count <count>', 'how many biclusters to look for', asNumber],
      SEED,
    ],
    view: views.biclusteringView,
  },
  {
    field: 'differentialExpression',
    description: 'test every gene for a difference between groups',
    options: [...groupsOptions('groups'), ANNOTATIONS_OPTION],
    view: views.differentialExpressionView,
  },
  {
    field: 'enrichment',
    description: 'test GO terms for differential genes, or for a list',
    options: [...SOURCE_OPTIONS, ANNOTATIONS_OPTION, ...enrichmentOptions('settings')],
    view: views.enrichmentView,
  },
  {
    field: 'classification',
    description: 'measure how well a random forest tells groups apart',
    options: [
      ...groupsOptions('groups'),
      ANNOTATIONS_OPTION,
      ['scale', '--scale <expression|ranks>', 'what the forest is given of each gene', asEnum],
      ...TRAINING_OPTIONS,
    ],
    view: views.classificationView,
  },
  {
    field: 'geneSelection',
    description: 'select genes through enriched terms, and compare their forests',
    options: [
      ...groupsOptions('groups'),
      ANNOTATIONS_OPTION,
      ...enrichmentOptions('enrichment'),
      ...TRAINING_OPTIONS,
      ['randomSets', '--random-sets <count>', 'to compare each subset with', asNumber],
    ],
    view: views.geneSelectionView,
  },
  {
    field: 'prediction',
    description: 'classify samples with a forest that was grown on others',
    options: PREDICTION_OPTIONS,
    view: views.predictionView,
  },
];

export async function runAnalysis({ field, view }: AnalysisCommand, input: object, options: Options): Promise<void> {
  const { client } = await connect(options);
  const type = field[0].toUpperCase() + field.slice(1);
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

export function addAnalysisCommand(parent: Command, analysis: AnalysisCommand): void {
  const name = analysis.field.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  const command = storeCommand(parent, name, analysis.description)
    .option('--json', 'print the summary as JSON')
    .option('--methods', 'print a methods paragraph in place of the summary');
  if (name !== analysis.field) command.alias(analysis.field);
  const readInput = addInputOptions(command, analysis.options);
  command.action((options: Options) => runAnalysis(analysis, readInput(), options));
}

export function addRunCommands(program: Command): void {
  const parent = program.command('run').description('run an analysis, or show its stored result');
  for (const analysis of ANALYSES) addAnalysisCommand(parent, analysis);

  const check = storeCommand(program, 'design', 'check a comparison of groups without running it').option(
    '--json',
    'print JSON',
  );
  const readGroups = addInputOptions(check, groupsOptions('groups'));
  check.action(async (options: Options) => {
    const { client } = await connect(options);
    const query = `query ($groups: GroupsInput!) { design(groups: $groups) { ${views.designView.fields} } }`;
    const { design } = await client.request<{ design: Design }>(query, readGroups());
    if (options.json) printJson(design);
    else print(...views.designView.describe(design));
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
