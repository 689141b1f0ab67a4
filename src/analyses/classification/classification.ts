import { indexes } from '../../base/collections.js';
import { startPart } from '../../base/Progress.js';
import { requireInput } from '../../base/requireInput.js';
import { AnnotationIndex, followedRelations } from '../../catalog/genes/AnnotationIndex.js';
import { optionalAnnotationSet } from '../../catalog/lookUp.js';
import { withRanks } from '../../catalog/matrix/matrixSize.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { ClassificationInput } from '../../generated/graphql.js';
import type { Analysis, RunContext } from '../../runs/Analysis.js';
import { describeMatrix } from '../common/describeInputs.js';
import { refuseCopiedChoices } from '../common/geneChoices.js';
import { saveSummary } from '../common/summaries.js';
import { planRepeatedChoice, repeatChoice, type RepeatedChoice } from '../geneSelection/repeatChoice.js';
import { refuseConfounding } from '../groups/chooseTest.js';
import { describeGroups } from '../groups/describeGroups.js';
import { requestGroups } from '../groups/requestGroups.js';
import { describeEvaluation, describeForests } from './describeForests.js';
import { evaluateFolds, reportForest } from './evaluateForests.js';
import { forestsCost } from './forestsCost.js';
import type { ForestsPlan } from './ForestsPlan.js';
import { type ChooseGenes, prepareForests } from './prepareForests.js';
import { requestTraining } from './requestTraining.js';
import { type ForestsSummary, saveForests } from './saveForests.js';
import { foldsOf, reportedColumns } from './splits.js';

/** Importance is summed onto terms that are neither a handful of genes nor most of them. */
const [SMALLEST_TERM, LARGEST_TERM] = [10, 500];

const NO_PAIRS = 'No two of the genes that the filters leave change places between the classes. Offer more genes.';

const chooseGenes: ChooseGenes = ({ rows }) => {
  const genes = indexes(rows.length);
  return { subsets: [genes], randomSets: [[]], tuneOn: genes };
};

export interface ClassificationPlan extends ForestsPlan {
  repeated: RepeatedChoice | null;
}

export const classification: Analysis<ClassificationInput, ClassificationPlan> = {
  name: 'CLASSIFICATION',
  version: 2,

  async request(db, input) {
    const annotationSet = await optionalAnnotationSet(db, input.annotations);
    const request = await requestGroups(db, input.groups, { annotationSet, tested: false });
    const { groups, matrix } = request;
    refuseConfounding(groups);
    const { scale } = input;
    const ranks = scale !== 'EXPRESSION';
    const training = requestTraining(request, input.training, 1);
    return {
      analysis: classification,
      asked: input,
      input: {
        groups: { ...request.input, test: null },
        annotations: annotationSet?.name ?? null,
        scale,
        training: training.input,
      },
      plan: {
        matrix: { ...matrix.plan, ranks },
        onPairs: scale === 'PAIRS',
        groups,
        training: training.plan,
        repeated: planRepeatedChoice(request, training.plan.evaluation),
      },
      seed: training.plan.seed,
      cost: forestsCost(ranks ? withRanks(matrix.size) : matrix.size, training.plan, 1),
      ...matrix.reads(),
    };
  },

  async compute(plan, context) {
    const { store, runId, progress } = context;
    const { matrix, training } = plan;
    const splits = foldsOf(training.evaluation);
    const reported = 1 / (1 + splits.length);
    const prepared = reported * (training.tuningTrials > 0 ? 0.9 : 0.4);
    const during = (from: number, to: number): RunContext => ({ ...context, progress: startPart(progress, from, to) });

    await refuseCopiedChoices(store.db, runId, plan);
    const columns = reportedColumns(matrix.samples.length, training.evaluation);
    const source = await MatrixSource.load(context, matrix, { training: columns });
    const [{ set, ...learned }, index] = await Promise.all([
      prepareForests(plan, { source, columns, chooseGenes }, during(0, prepared)),
      matrix.annotationSetId === null
        ? null
        : AnnotationIndex.load(store.db, matrix.annotationSetId, followedRelations(false)),
    ]);
    const { rows } = set;
    requireInput(rows.length > 0, plan.onPairs ? NO_PAIRS : 'The filters leave no row to train on.');
    const terms = (index?.termsOf(rows.map(({ gene }) => gene!.id)) ?? []).filter(
      ({ genes }) => genes.length >= SMALLEST_TERM && genes.length <= LARGEST_TERM,
    );
    const whole = { set, settings: learned.settings, genes: learned.subsets[0], randomSets: [] };
    const forests = [await reportForest(plan, whole, during(prepared, reported))];
    const sourceFor = plan.repeated ? await repeatChoice(plan, plan.repeated, context) : () => source;
    const folds = await evaluateFolds(plan, { splits, sourceFor, chooseGenes }, during(reported, 1));
    const evaluated = { ...learned, rows, terms, forests, folds };
    return async (db) => saveSummary(db, runId, await saveForests(db, runId, { ...plan, choice: null }, evaluated));
  },

  describe: (plan, summary: ForestsSummary, sources) => [
    describeMatrix(plan.matrix, summary.accounting, sources),
    `Samples were classified into ${describeGroups(plan.groups)}.`,
    describeEvaluation(plan),
    !!plan.onPairs &&
      'The forests were given only the order, within each sample, of gene pairs: for each class, ' +
        'up to 100 pairs whose order differed by the widest margin between it and the other training samples.',
    plan.repeated &&
      'The genes came from a gene selection on these samples, so that selection was repeated in each fold too.',
    ...describeForests(plan, summary),
  ],
};
