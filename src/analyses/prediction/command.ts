import { counted } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { ClassMappingInput } from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { asEnum, asList, asNumber, asPair } from '../../terminal/argumentTypes.js';
import { type InputOption, under } from '../../terminal/inputOptions.js';
import { section } from '../../terminal/output.js';
import { printedList } from '../../terminal/printedList.js';
import { describeAccuracy } from '../classification/command.js';
import { asFilters, ORTHOLOGUES_OPTION, SAMPLE } from '../common/commandParts.js';

function asClasses(text: string, earlier: ClassMappingInput[] = []): ClassMappingInput[] {
  const [level, name] = asPair(text);
  return [...earlier, { level, class: name || null }];
}

export const PREDICTION_OPTIONS: InputOption[] = [
  ['forest.stored', '--forest <id>', "a classification's run, a gene subset or a panel"],
  ...under('forest.trainedOn', [
    ['groups.matrix.dataset', '--train-on <dataset>', 'a study to grow the forest on, in place of a stored one'],
    ['groups.attribute', '--train-attribute <name>', "the attribute that holds that study's classes"],
    ['groups.levels', '--train-levels <list>', 'the classes to learn', asList],
    [
      'groups.matrix.samples',
      '--train-where <attribute=values>',
      'only such samples of that study; may be repeated',
      asFilters,
    ],
    ['groups.matrix.orthologues', '--train-orthologues <name>', "the table that carries that study's rows"],
    ['groups.matrix.genesFrom', '--genes-from <id>', 'only the genes of a panel or another gene set'],
    ['scale', '--scale <pairs|ranks|expression>', 'what the forest is given of each gene', asEnum],
    ['annotations', '--annotations <name>', 'the annotation set through which the two studies meet'],
    ['training.forest.trees', '--trees <count>', 'in the forest', asNumber],
    ['training.seed', '--seed <number>', 'for splits and trees', asNumber],
  ]),
  ['dataset', '--dataset <name>', 'the dataset whose samples are classified'],
  ['samples', '--where <attribute=values>', 'only samples with one of these values; may be repeated', asFilters],
  ['sampleNames', '--sample-names <list>', 'only these samples', asList],
  ORTHOLOGUES_OPTION,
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

const SAMPLES = printedList<Api.SamplePrediction>({
  sample: SAMPLE,
  predicted: 'predicted',
  probability: ['probabilities', ({ probabilities }) => Math.max(...probabilities)],
  actual: 'actual',
});

const view: ResultView<Api.CarriedForest> = {
  fields: `classNames predictedCounts notes coverage { offeredGenes sharedGenes importance }
           performance { sampleCount accuracy accuracyInterval { lower upper } balancedAccuracy classes { name support precision recall f1 } }
           predictions(first: 20) { totalCount nodes { ${SAMPLES.fields} } }`,
  describe: ({ classNames, predictedCounts, notes, coverage, performance, predictions }) => [
    `The dataset has ${coverage.sharedGenes} of the forest's ${counted(coverage.offeredGenes, 'gene')}, ` +
      `with ${Math.round(100 * coverage.importance)}% of its importance.`,
    `Predicted: ${classNames.map((name, label) => `${predictedCounts[label]} ${name}`).join(', ')}.`,
    ...notes,
    performance &&
      `Accuracy ${describeAccuracy(performance)} on ${counted(performance.sampleCount, 'sample')}; balanced, ${performance.balancedAccuracy.toFixed(3)}.`,
    performance && section(performance.classes),
    SAMPLES.print(predictions.nodes),
    predictions.totalCount > predictions.nodes.length && `… of ${counted(predictions.totalCount, 'sample')}.`,
  ],
};

export const command: AnalysisCommand = {
  description: 'classify samples with a forest that was grown on others',
  options: PREDICTION_OPTIONS,
  view,
};
