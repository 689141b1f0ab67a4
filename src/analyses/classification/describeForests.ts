import { counted } from '../../base/wording.js';
import { cite } from '../common/references.js';
import type { ForestsPlan } from './ForestsPlan.js';
import type { ForestsSummary } from './saveForests.js';

export function describeEvaluation({ matrix, groups, training }: ForestsPlan): string {
  const { method, splits } = training.evaluation;
  const together =
    new Set(groups.subjectOf).size < matrix.samples.length
      ? `, keeping each subject's ("${groups.subject}") samples together`
      : '';
  if (method === 'HOLDOUT') {
    const { length } = splits[0].test;
    return `Of ${counted(matrix.samples.length, 'sample')}, ${length} were held out for testing${together}; every step that compares samples used only the others.`;
  }
  const { repeat: repeats } = splits[splits.length - 1];
  return (
    `Accuracy was estimated by stratified ${splits.length / repeats}-fold cross-validation${repeats > 1 ? `, repeated ${repeats} times` : ''}` +
    `${together}; every step that compares samples was redone within each fold.`
  );
}

export function describeForests(
  { training }: ForestsPlan,
  { forest, importanceTrees }: ForestsSummary,
): (string | false)[] {
  const { trees, maxDepth, minSamplesSplit, minSamplesLeaf, maxFeatures, bootstrap, criterion } = forest;
  return [
    `Random forests ${cite('Breiman 2001')} had ${counted(trees, 'tree')} of depth up to ${maxDepth}, at least ${minSamplesSplit} samples to split and`,
    `${minSamplesLeaf} in a leaf, ${maxFeatures} of the genes tried at each node, ${criterion === 'GINI' ? 'Gini impurity' : 'entropy'} as the`,
    `criterion and ${bootstrap ? '' : 'no '}bootstrap sampling (seed ${training.seed}).`,
    training.tuningTrials > 0 &&
      `These settings were the best of ${counted(training.tuningTrials, 'trial')} of Bayesian optimisation, scored in 5 folds of the training samples.`,
    `Genes were ranked by their mean absolute TreeSHAP values ${cite('Lundberg et al. 2020')} in further such forests of up to`,
    `${counted(importanceTrees, 'tree')} in all, where a tie between genes went to the one in which the classes differ more clearly.`,
  ];
}
