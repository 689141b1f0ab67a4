import { counted } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { ResultView } from '../../terminal/AnalysisCommand.js';
import { asEnum, asList } from '../../terminal/argumentTypes.js';
import { type InputOption, under } from '../../terminal/inputOptions.js';
import { formatCell, formatP, shellWord } from '../../terminal/output.js';
import { matrixOptions } from '../common/commandParts.js';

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

export const designView: ResultView<Api.Design> = {
  fields: `attribute groups { name sampleCount subjectCount } subject subjectUse countsSummed test testReason pairings
           associations { attribute strength confounded pValue { p log10P } }`,
  describe: ({ attribute, groups, subject, subjectUse, countsSummed, test, testReason, associations, pairings }) => [
    `Groups of "${attribute}", the reference first: ` +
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
    test && `Test: ${test}. ${testReason}`,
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
