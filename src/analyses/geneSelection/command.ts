import { inWords } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { asNumber } from '../../terminal/argumentTypes.js';
import { section } from '../../terminal/output.js';
import { describeAccuracy, describeTraining, SCORES, TRAINED, TRAINING_OPTIONS } from '../classification/command.js';
import { ANNOTATIONS_OPTION } from '../common/commandParts.js';
import { enrichmentOptions } from '../enrichment/command.js';
import { groupsOptions } from '../groups/commandParts.js';

const view: ResultView<Api.GeneSelection> = {
  fields: `${TRAINED} emptyReason subsets { id kind geneCount classification { ${SCORES} chance { meanAccuracy selectionHelped } } }`,
  describe: (result) => [
    ...describeTraining(result),
    result.emptyReason,
    section(
      result.subsets.map(({ id, kind, geneCount, classification }) => ({
        id,
        subset: inWords(kind),
        genes: geneCount,
        accuracy: classification && describeAccuracy(classification),
        'weighted F1': classification?.weightedF1,
        'majority rate': classification?.majorityRate,
        'random genes': classification?.chance?.meanAccuracy,
        'selection helped': classification?.chance?.selectionHelped,
      })),
    ),
  ],
};

export const command: AnalysisCommand = {
  description: 'select genes through enriched terms, and compare their forests',
  options: [
    ...groupsOptions('groups'),
    ANNOTATIONS_OPTION,
    ...enrichmentOptions('enrichment'),
    ...TRAINING_OPTIONS,
    ['randomSets', '--random-sets <count>', 'to compare each subset with', asNumber],
  ],
  view,
};
