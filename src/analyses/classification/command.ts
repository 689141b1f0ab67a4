import { counted, inWords } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, Lines, ResultView } from '../../terminal/AnalysisCommand.js';
import { asEnum, asList, asNumber } from '../../terminal/argumentTypes.js';
import { under } from '../../terminal/inputOptions.js';
import { section } from '../../terminal/output.js';
import { printedList } from '../../terminal/printedList.js';
import { accountingView, ANNOTATIONS_OPTION, GENE } from '../common/commandParts.js';
import { DESIGN, designView, groupsOptions } from '../groups/commandParts.js';

export const TRAINING_OPTIONS = under('training', [
  ['evaluation', '--evaluation <holdout|cross-validation>', 'how accuracy is measured', asEnum],
  ['testFraction', '--test-fraction <share>', 'the share of samples to hold out', asNumber],
  ['testSamples', '--test-samples <list>', 'the samples to hold out', asList],
  ['repeats', '--repeats <count>', 'of the cross-validation', asNumber],
  ['forest.trees', '--trees <count>', 'in each forest', asNumber],
  ['tuningTrials', '--tuning-trials <count>', 'of Bayesian optimisation', asNumber],
  ['seed', '--seed <number>', 'for splits, trees and tuning', asNumber],
]);

export const TRAINED = `${accountingView.fields} ${DESIGN} evaluation { method reason }`;
export const SCORES = 'accuracy accuracyInterval { lower upper } weightedF1 majorityRate';

export function describeTraining({
  accounting,
  design,
  evaluation,
}: Pick<Api.Classification, 'accounting' | 'design' | 'evaluation'>): Lines {
  return [
    ...accountingView.describe(accounting),
    ...designView.describe(design),
    `Evaluation: ${inWords(evaluation.method)}. ${evaluation.reason}`,
  ];
}

export function describeAccuracy({
  accuracy,
  accuracyInterval: { lower, upper },
}: Pick<Api.Performance, 'accuracy' | 'accuracyInterval'>): string {
  return `${accuracy.toFixed(3)} (${lower.toFixed(2)} to ${upper.toFixed(2)})`;
}

const GENES = printedList<Api.GeneImportance>({
  gene: GENE,
  SHAP: 'shap',
  'place under another seed': [
    'rankRange { best worst }',
    ({ rankRange }) => `${rankRange!.best} to ${rankRange!.worst}`,
  ],
});

const view: ResultView<Api.Classification> = {
  fields: `${TRAINED} ${SCORES} classes { name support precision recall f1 }
           importanceTrees geneImportance(first: 10) { nodes { ${GENES.fields} } }`,
  describe: (result) => [
    ...describeTraining(result),
    `Accuracy ${describeAccuracy(result)}, weighted F1 ${result.weightedF1.toFixed(3)}; the commonest class alone gives ${result.majorityRate.toFixed(3)}.`,
    section(result.classes),
    GENES.print(
      result.geneImportance.nodes,
      `It relies most on these genes, as measured on ${counted(result.importanceTrees!, 'tree')}:`,
    ),
  ],
};

export const command: AnalysisCommand = {
  description: 'measure how well a random forest tells groups apart',
  options: [
    ...groupsOptions('groups'),
    ANNOTATIONS_OPTION,
    ['scale', '--scale <expression|ranks|pairs>', 'what the forest is given of each gene', asEnum],
    ...TRAINING_OPTIONS,
  ],
  view,
};
