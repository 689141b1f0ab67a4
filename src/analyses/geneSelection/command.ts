import { inWords } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { asNumber } from '../../terminal/argumentTypes.js';
import { section } from '../../terminal/output.js';
import { printedList } from '../../terminal/printedList.js';
import { describeAccuracy, describeTraining, SCORES, TRAINED, TRAINING_OPTIONS } from '../classification/command.js';
import { ANNOTATIONS_OPTION, GENE } from '../common/commandParts.js';
import { enrichmentOptions } from '../enrichment/command.js';
import { groupsOptions } from '../groups/commandParts.js';

const PANEL_GENES = printedList<Api.PanelGene>({
  gene: GENE,
  'highest in': 'highestIn',
  'share of folds': 'foldShare',
  'stands for': ['terms { name }', ({ terms }) => terms[0].name],
  substitutes: [
    `substitutes { ${GENE[0]} }`,
    ({ substitutes }) => substitutes.slice(0, 3).map(GENE[1]).join(', ') || null,
  ],
});

const SCORED_SET = `id geneCount classification { ${SCORES} chance { meanAccuracy selectionHelped } }`;

const view: ResultView<Api.GeneSelection> = {
  fields: `${TRAINED} emptyReason findings subsets { kind ${SCORED_SET} }
           panel { ${SCORED_SET} genes { ${PANEL_GENES.fields} } curve { geneCount accuracy } }`,
  describe: ({ subsets, panel, emptyReason, findings, ...trained }) => [
    ...describeTraining(trained),
    emptyReason,
    section(
      [...subsets, ...(panel ? [{ ...panel, kind: 'PANEL' }] : [])].map(({ id, kind, geneCount, classification }) => ({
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
    panel && PANEL_GENES.print(panel.genes, 'The panel:'),
    panel &&
      `\nAccuracy by its size: ${panel.curve.map(({ geneCount, accuracy }) => `${accuracy.toFixed(2)} at ${geneCount}`).join(', ')}.`,
    findings.length > 0 && `\n${findings.join('\n')}`,
  ],
};

export const command: AnalysisCommand = {
  description: 'select genes through enriched terms, and narrow them down to a panel',
  options: [
    ...groupsOptions('groups'),
    ANNOTATIONS_OPTION,
    ...enrichmentOptions('enrichment'),
    ...TRAINING_OPTIONS,
    ['randomSets', '--random-sets <count>', 'to compare each subset with', asNumber],
    ['maxPanelGenes', '--max-panel-genes <count>', 'the largest panel to consider', asNumber],
  ],
  view,
};
