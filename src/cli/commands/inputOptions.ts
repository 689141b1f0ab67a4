import { type Command, Option } from 'commander';
import { requireInput } from '../../base/requireInput.js';
import type { ClassMappingInput, SampleFilter } from '../../generated/graphql.js';
import { asEnum, asJson, asList, asNumber, asPair } from '../argumentTypes.js';
import { asGeneList, asScores, asSelectedGenes, encodingOption } from '../geneListArgument.js';

/** An option, and the dotted path of the field of the API's input that it sets. */
export type InputOption = [
  path: string,
  flags: string,
  description: string,
  parse?: (text: string, earlier: never) => unknown,
];

function asFilters(text: string, earlier: SampleFilter[] = []): SampleFilter[] {
  const [attribute, values] = asPair(text);
  return [...earlier, { attribute, values: asList(values) }];
}

function under(prefix: string, options: InputOption[]): InputOption[] {
  return options.map(([path, ...rest]) => [`${prefix}.${path}`, ...rest]);
}

export const ANNOTATIONS_OPTION: InputOption = ['annotations', '--annotations <name>', 'the annotation set'];

export function matrixOptions(prefix: string): InputOption[] {
  return under(prefix, [
    ['dataset', '--dataset <name>', 'the dataset'],
    ['samples', '--where <attribute=values>', 'only samples with one of these values; may be repeated', asFilters],
    ['sampleNames', '--sample-names <list>', 'only these samples', asList],
    ['orderBy', '--order-by <attribute>', 'the order of the samples'],
    ['normalization', '--normalization <two-pass-tmm|tmm|cpm>', 'the library size of counts', asEnum],
    ['genes', '--genes <list>', 'only these genes', asGeneList],
    ['genesFrom', '--genes-from <id>', 'only the genes of a subclass, bicluster or subset'],
    ['topVariable', '--top-variable <count>', 'only the most variable rows', asNumber],
    ['maxMissing', '--max-missing <share>', 'the most that a row may lack', asNumber],
  ]);
}

export function groupsOptions(prefix: string): InputOption[] {
  return under(prefix, [
    ...matrixOptions('matrix'),
    ['attribute', '--attribute <name>', 'the attribute whose levels are the groups'],
    ['levels', '--levels <list>', 'the groups to compare, the reference first', asList],
    ['subject', '--subject <attribute>', "the subject attribute, in place of the dataset's"],
    ['independent', '--independent', 'treat every sample as its own subject'],
    ['adjustFor', '--adjust-for <list>', 'covariates, such as the batch', asList],
    ['test', '--test <kruskal-wallis|moderated>', 'the test, in place of the one that suits the design', asEnum],
  ]);
}

/** Where an enrichment's genes come from. */
export const SOURCE_OPTIONS = under('source', [
  ...groupsOptions('groups'),
  ['list.genes', '--list <list>', 'genes to test, in place of groups', asSelectedGenes],
  ['scores', '--scores <file>', 'the results of DESeq2, edgeR or limma, in place of groups', asScores],
  ['list.universe', '--universe <list>', 'the genes that could have been listed', asGeneList],
  ['list.universeFrom.dataset', '--universe-from <dataset>', 'a dataset whose genes are the universe'],
]);

export const EVIDENCE_OPTIONS: InputOption[] = [
  ['evidence.only', '--only-evidence <list>', 'count only annotations with these codes', asList],
  ['evidence.exclude', '--exclude-evidence <list>', 'leave out annotations with these codes, such as IEA', asList],
];

export function enrichmentOptions(prefix: string): InputOption[] {
  return under(prefix, [
    ['algorithm', '--algorithm <classic|elim|weight01>', 'how terms are tested', asEnum],
    ['regulation', '--regulation <up|down>', 'select only genes that rise, or fall', asEnum],
    ['collections', '--collections <list>', 'collections of gene sets to test too', asList],
    ...EVIDENCE_OPTIONS,
    ['geneThreshold', '--gene-threshold <q>', 'selects genes', asNumber],
    ['termThreshold', '--term-threshold <q>', 'retains terms', asNumber],
    ['maxSelectedFraction', '--max-selected-fraction <share>', 'caps the selected genes', asNumber],
    ['minTermSize', '--min-term-size <genes>', 'the smallest term to test', asNumber],
    ['matchGenes', '--match-genes <true|false>', 'whether a term must also pass among equally precise genes', asJson],
    ['includeRegulates', '--include-regulates', 'propagate along `regulates` too, as topGO does'],
  ]);
}

export const TRAINING_OPTIONS = under('training', [
  ['evaluation', '--evaluation <holdout|cross-validation>', 'how accuracy is measured', asEnum],
  ['testFraction', '--test-fraction <share>', 'the share of samples to hold out', asNumber],
  ['testSamples', '--test-samples <list>', 'the samples to hold out', asList],
  ['repeats', '--repeats <count>', 'of the cross-validation', asNumber],
  ['forest.trees', '--trees <count>', 'in each forest', asNumber],
  ['tuningTrials', '--tuning-trials <count>', 'of Bayesian optimisation', asNumber],
  ['seed', '--seed <number>', 'for splits, trees and tuning', asNumber],
]);

function asClasses(text: string, earlier: ClassMappingInput[] = []): ClassMappingInput[] {
  const [level, name] = asPair(text);
  return [...earlier, { level, class: name || null }];
}

export const PREDICTION_OPTIONS: InputOption[] = [
  ['forest.stored', '--forest <id>', "a classification's run, or a gene subset"],
  ...under('forest.trainedOn', [
    ['groups.matrix.dataset', '--train-on <dataset>', 'a study to grow the forest on, in place of a stored one'],
    ['groups.attribute', '--train-attribute <name>', "the attribute that holds that study's classes"],
    ['groups.levels', '--train-levels <list>', 'the classes to learn', asList],
    ['annotations', '--annotations <name>', 'the annotation set through which the two studies meet'],
    ['training.forest.trees', '--trees <count>', 'in the forest', asNumber],
    ['training.seed', '--seed <number>', 'for splits and trees', asNumber],
  ]),
  ['dataset', '--dataset <name>', 'the dataset whose samples are classified'],
  ['samples', '--where <attribute=values>', 'only samples with one of these values; may be repeated', asFilters],
  ['sampleNames', '--sample-names <list>', 'only these samples', asList],
  ['attribute', '--attribute <name>', 'the attribute that holds their true classes'],
  [
    'classes',
    '--class <level=class>',
    'the class that a level stands for, or none after the =; may be repeated',
    asClasses,
  ],
  [
    'standardizeGenes',
    '--standardize-genes',
    'give each gene its training mean and deviation; for a like mix of classes',
  ],
];

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Adds the options, and `--input` for any other field. Returns what reads the API's input from the parsed command. */
export function addInputOptions(command: Command, options: InputOption[]): () => Record<string, unknown> {
  const fields = options.map(([path, flags, description, parse]) => {
    const option = new Option(flags, description);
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
