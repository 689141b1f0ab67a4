import { InvalidArgumentError } from 'commander';
import { sum } from '../../base/collections.js';
import { counted } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { ResultView } from '../../terminal/AnalysisCommand.js';
import { asEnum, asList, asNumber } from '../../terminal/argumentTypes.js';
import { type InputOption, under } from '../../terminal/inputOptions.js';
import { formatCell, formatP, shellWord } from '../../terminal/output.js';
import { matrixOptions } from '../common/commandParts.js';

function asWeights(text: string, earlier: Api.LevelWeightInput[] = []): Api.LevelWeightInput[] {
  const weights = asList(text).map((pair) => {
    const [, level, numerator, denominator = '1'] = /^(.+)=([^=/]+)(?:\/([^=/]+))?$/.exec(pair) ?? [];
    if (!level) throw new InvalidArgumentError('It must have the form C=1,A=-1/2,B=-1/2.');
    return { level, weight: asNumber(String(asNumber(numerator) / asNumber(denominator))) };
  });
  return [...earlier, ...weights];
}

export const QUESTION_OPTIONS: InputOption[] = [
  [
    'question.weights',
    '--weights <level=weight,…>',
    "test a weighted sum of the groups' means: C=1,A=-1/2,B=-1/2",
    asWeights,
  ],
  [
    'question.interactionWith.attribute',
    '--interaction-with <attribute>',
    "test whether the groups' difference depends on it",
  ],
  ['question.interactionWith.levels', '--interaction-levels <list>', 'its levels, the reference first', asList],
  ['question.trend', '--trend <degrees>', 'test the attribute as a number: 1 for a line, more for a curve', asNumber],
  ['minLog2FoldChange', '--min-log2-fold-change <size>', 'test whether a change is larger than this', asNumber],
];

export function groupsOptions(prefix: string): InputOption[] {
  return under(prefix, [
    ...matrixOptions('matrix'),
    ['attribute', '--attribute <name>', 'the attribute whose levels are the groups'],
    ['levels', '--levels <list>', 'the groups to compare, the reference first', asList],
    ['subject', '--subject <attribute>', "the subject attribute, in place of the dataset's"],
    ['independent', '--independent', 'treat every sample as its own subject'],
    ['adjustFor', '--adjust-for <list>', 'covariates, such as the batch', asList],
    ['test', '--test <kruskal-wallis|moderated>', 'the test, in place of the one that suits the design', asEnum],
    ...QUESTION_OPTIONS,
  ]);
}

export const designView: ResultView<Api.Design> = {
  fields: `attribute question effect formula trend groups { name sampleCount subjectCount } subject subjectUse countsSummed test testReason pairings
           associations { attribute strength confounded pValue { p log10P } }`,
  describe: ({
    attribute,
    question,
    effect,
    formula,
    trend,
    groups,
    subject,
    subjectUse,
    countsSummed,
    test,
    testReason,
    associations,
    pairings,
  }) => [
    trend
      ? `${counted(sum(groups.map(({ sampleCount }) => sampleCount)), 'sample')} have ${counted(groups.length, 'value')} of "${attribute}".`
      : `Groups of "${attribute}", the reference first: ` +
        groups
          .map(({ name, sampleCount, subjectCount }) =>
            subjectUse === 'NONE'
              ? `${name} (${sampleCount})`
              : `${name} (${sampleCount} from ${counted(subjectCount, 'subject')})`,
          )
          .join(', ') +
        '.',
    subjectUse !== 'NONE' && `Samples that share "${subject}" are not treated as independent.`,
    subjectUse !== 'NONE' && countsSummed && test && 'Their counts are added up within each group.',
    test && `Each row is asked whether ${question}.${effect ? ` Its log2 fold change is that of ${effect}.` : ''}`,
    test && `Test: ${test}. ${testReason}`,
    formula && `In R, the model is ${formula}.`,
    ...pairings.map(
      (other) =>
        `Each "${other}" occurs once in a group. If it marks samples of one origin, add --subject ${shellWord(other)}` +
        (test ? ' to compare within pairs, which finds more.' : ' to keep a pair on one side of every split.'),
    ),
    ...associations.map(
      ({ attribute: other, strength, confounded, pValue }) =>
        `"${other}" ${confounded ? 'is confounded' : 'is associated'} with the groups ` +
        `(strength ${formatCell(strength)}, p ${formatP(pValue)}).`,
    ),
  ],
};
export const DESIGN = `design { ${designView.fields} }`;
