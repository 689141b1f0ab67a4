import { optionalAnnotationSet } from '../../catalog/lookUp.js';
import { indexes } from '../../collections.js';
import type { ClassificationInput } from '../../generated/graphql.js';
import { requireInput } from '../../requireInput.js';
import type { Analysis } from '../../runs/Analysis.js';
import { saveSummary } from '../common/summaries.js';
import { refuseConfounding } from '../groups/chooseTest.js';
import { requestGroups } from '../groups/requestGroups.js';
import { type ChooseGenes, evaluateSubsets, type ForestsPlan } from './evaluateSubsets.js';
import { requestTraining } from './requestTraining.js';
import { saveForests } from './saveForests.js';

const allGenes: ChooseGenes = ({ rows }, _training, inFold) => {
  requireInput(inFold || rows.length > 0, 'The filters leave no row to train on.');
  const genes = indexes(rows.length);
  return { subsets: [genes], tuneOn: genes };
};

export const classification: Analysis<ClassificationInput, ForestsPlan> = {
  name: 'CLASSIFICATION',
  version: 1,

  async request(db, input) {
    const annotationSet = await optionalAnnotationSet(db, input.annotations);
    const request = await requestGroups(db, input.groups, annotationSet);
    const { groups, matrix } = request;
    refuseConfounding(groups);
    const training = requestTraining(request, input.training, 1);
    return {
      analysis: classification,
      input: {
        groups: { ...request.input, test: null },
        annotations: annotationSet?.name ?? null,
        training: training.input,
      },
      plan: { matrix: matrix.plan, groups, training: training.plan },
      seed: training.plan.seed,
      ...matrix.reads(),
    };
  },

  async compute(plan, { store, runId, progress }) {
    const evaluated = await evaluateSubsets(store, plan, allGenes, progress);
    return async (db) => saveSummary(db, runId, await saveForests(db, runId, { ...plan, choice: null }, evaluated));
  },
};
