import { AnnotationIndex, followedRelations } from '../../catalog/genes/AnnotationIndex.js';
import { optionalAnnotationSet } from '../../catalog/lookUp.js';
import { withRanks } from '../../catalog/matrix/matrixSize.js';
import { indexes } from '../../collections.js';
import type { ClassificationInput } from '../../generated/graphql.js';
import { startPart } from '../../Progress.js';
import { requireInput } from '../../requireInput.js';
import type { Analysis } from '../../runs/Analysis.js';
import { describeMatrix } from '../common/describeInputs.js';
import { saveSummary } from '../common/summaries.js';
import { refuseConfounding } from '../groups/chooseTest.js';
import { describeGroups } from '../groups/describeGroups.js';
import { requestGroups } from '../groups/requestGroups.js';
import { describeEvaluation, describeForests } from './describeForests.js';
import { type ChooseGenes, evaluateSubsets, type ForestsPlan } from './evaluateSubsets.js';
import { forestsCost } from './forestsCost.js';
import { requestTraining } from './requestTraining.js';
import { finishForests, type ForestsSummary } from './saveForests.js';

/** Importance is summed onto terms that are neither a handful of genes nor most of them. */
const [SMALLEST_TERM, LARGEST_TERM] = [10, 500];

const allGenes: ChooseGenes = ({ rows }, fold) => {
  requireInput(fold || rows.length > 0, 'The filters leave no row to train on.');
  const genes = indexes(rows.length);
  return { subsets: [genes], randomSets: [[]], tuneOn: genes };
};

export const classification: Analysis<ClassificationInput, ForestsPlan> = {
  name: 'CLASSIFICATION',
  version: 1,

  async request(db, input) {
    const annotationSet = await optionalAnnotationSet(db, input.annotations);
    const request = await requestGroups(db, input.groups, annotationSet);
    const { groups, matrix } = request;
    refuseConfounding(groups);
    const { scale } = input;
    const training = requestTraining(request, input.training, 1);
    return {
      analysis: classification,
      input: {
        groups: { ...request.input, test: null },
        annotations: annotationSet?.name ?? null,
        scale,
        training: training.input,
      },
      plan: { matrix: { ...matrix.plan, ranks: scale === 'RANKS' }, groups, training: training.plan },
      seed: training.plan.seed,
      cost: forestsCost(scale === 'RANKS' ? withRanks(matrix.size) : matrix.size, training.plan, 1),
      ...matrix.reads(),
    };
  },

  async compute(plan, context) {
    const { store, runId, progress } = context;
    const { annotationSetId } = plan.matrix;
    const [evaluated, index] = await Promise.all([
      evaluateSubsets(plan, allGenes, { ...context, progress: startPart(progress, 0, 0.9) }),
      annotationSetId === null ? null : AnnotationIndex.load(store.db, annotationSetId, followedRelations(false)),
    ]);
    const terms = index?.termsOf(evaluated.reported.set.rows.map(({ gene }) => gene!.id)) ?? [];
    const sized = terms.filter(({ genes }) => genes.length >= SMALLEST_TERM && genes.length <= LARGEST_TERM);
    const save = await finishForests({ ...plan, choice: null }, evaluated, sized, {
      ...context,
      progress: startPart(progress, 0.9, 1),
    });
    return async (db) => saveSummary(db, runId, await save(db));
  },

  describe: (plan, summary: ForestsSummary, sources) => [
    describeMatrix(plan.matrix, summary.accounting, sources),
    `Samples were classified into ${describeGroups(plan.groups)}.`,
    describeEvaluation(plan),
    ...describeForests(plan, summary),
  ],
};
