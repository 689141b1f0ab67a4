import { counted } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { asEnum, asList, asNumber } from '../../terminal/argumentTypes.js';
import { printedList, qOf } from '../../terminal/printedList.js';
import {
  accountingView,
  ANNOTATIONS_OPTION,
  EVIDENCE_OPTIONS,
  matrixOptions,
  nameTerm,
  SEED,
} from '../common/commandParts.js';

const SHOWN = 15;

const SUBCLASSES = printedList<Api.Subclass>({
  id: 'id',
  genes: 'geneCount',
  ICC: 'icc',
  q: qOf('chance'),
  'class ICC': ['geneClass { icc }', ({ geneClass }) => geneClass.icc],
  distance: 'mahalanobis',
  peaks: ['peaks', ({ peaks }) => peaks.join(', ')],
  lowest: ['troughs', ({ troughs }) => troughs.join(', ')],
  variants: ['variants { id }', ({ variants }) => variants.length || null],
  term: ['geneClass { term { accession name } }', ({ geneClass }) => nameTerm(geneClass.term)],
});

type Lists = Record<'leading' | 'opposed', Api.SubclassConnection>;

const listOf = (args: string): string => `subclasses(${args}) { nodes { ${SUBCLASSES.fields} } }`;

const view: ResultView<Api.Preclustering & Lists> = {
  fields: `${accountingView.fields} emptyReason findings counts { classes unchanged split newSubclasses }
           split { explainedVariance } unsplit { explainedVariance }
           leading: ${listOf(`first: ${SHOWN}, filter: { leading: true }, orderBy: RANK`)}
           ${listOf(`first: ${SHOWN}, orderBy: MAHALANOBIS, direction: DESC`)}
           opposed: ${listOf('first: 6, filter: { opposed: true }, orderBy: OPPOSITION')}`,
  describe: ({ accounting, emptyReason, findings, counts, leading, subclasses, opposed }) => [
    ...accountingView.describe(accounting),
    emptyReason ??
      `Of ${counted(counts.classes, 'class', 'classes')}, ${counts.split} were split into ${counts.newSubclasses} subclasses.`,
    SUBCLASSES.print(leading.nodes, 'The distinct subclasses beyond chance:') ??
      SUBCLASSES.print(subclasses.nodes, 'None is known to be beyond chance. The farthest out:'),
    SUBCLASSES.print(opposed.nodes, 'Opposite subclasses that a flat mean hid:'),
    findings.length > 0 && `\n${findings.join('\n')}`,
  ],
};

export const command: AnalysisCommand = {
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
  view,
};
