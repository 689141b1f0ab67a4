import { indexes, indexOfEach, pick, sortedSet } from '../../collections.js';
import type { EvaluationMethod, ForestInput, TrainingInput } from '../../generated/graphql.js';
import { splitSamples } from '../../methods/classification/splitSamples.js';
import { stratifiedFolds } from '../../methods/classification/stratifiedFolds.js';
import { type ForestSettings, PUBLISHED_FOREST } from '../../methods/forest/ForestSettings.js';
import { deriveSeed } from '../../methods/Random.js';
import { requireFraction, requireInput, requireRange } from '../../requireInput.js';
import { counted, listed } from '../../wording.js';
import { groupSizes, restrictGroups } from '../groups/Groups.js';
import type { GroupsRequest } from '../groups/requestGroups.js';

/** Below this the published limits leave most trees unsplit, and one test set is too small to measure anything. */
const SMALL_TRAINING_SET = 100;
const FOLDS = 5;

export interface Evaluation {
  method: EvaluationMethod;
  reason: string;
  /** The matrix columns that each split holds out. */
  splits: { repeat: number; test: number[] }[];
}

export interface TrainingPlan {
  evaluation: Evaluation;
  forest: ForestSettings;
  tuningTrials: number;
  seed: number;
}

export function trainingColumns(columnCount: number, test: readonly number[]): number[] {
  const heldOut = new Set(test);
  return indexes(columnCount).filter((column) => !heldOut.has(column));
}

/** What the reported genes and forest rest on: a holdout's training samples, or else all. */
export function reportedColumns(columnCount: number, { method, splits }: Evaluation): number[] {
  return trainingColumns(columnCount, method === 'HOLDOUT' ? splits[0].test : []);
}

/** The samples that the reported forest is explained on: a holdout's test samples, or else all. */
export function explainedColumns(columnCount: number, { method, splits }: Evaluation): number[] {
  return method === 'HOLDOUT' ? splits[0].test : indexes(columnCount);
}

/** The numbers of the splits that learn everything anew; a holdout's one split uses the reported forests. */
export function foldsOf({ method, splits }: Evaluation): number[] {
  return method === 'HOLDOUT' ? [] : indexes(splits.length);
}

function resolveForest(input: ForestInput, trainingSamples: number): ForestSettings {
  const small = trainingSamples < SMALL_TRAINING_SET;
  const usual = { ...PUBLISHED_FOREST, ...(small && { minSamplesSplit: 2, minSamplesLeaf: 1 }) };
  return {
    trees: requireRange('trees', input.trees ?? usual.trees, 1, 2000),
    maxDepth: requireRange('maxDepth', input.maxDepth ?? usual.maxDepth, 1, 100),
    minSamplesSplit: requireRange('minSamplesSplit', input.minSamplesSplit ?? usual.minSamplesSplit, 2),
    minSamplesLeaf: requireRange('minSamplesLeaf', input.minSamplesLeaf ?? usual.minSamplesLeaf, 1),
    maxFeatures: requireFraction('maxFeatures', input.maxFeatures ?? usual.maxFeatures),
    bootstrap: input.bootstrap ?? usual.bootstrap,
    criterion: input.criterion ?? usual.criterion,
  };
}

function namedTestColumns({ table, matrix, groups }: GroupsRequest, names: string[]): number[] {
  requireInput(names.length > 0, '`testSamples` is empty; leave it out for a random split.');
  const columnOf = indexOfEach(matrix.plan.samples);
  const outside = names.filter((name) => !columnOf.has(table.position(name)));
  requireInput(outside.length === 0, `\`testSamples\` names samples that are in no group: ${listed(outside)}.`);
  const test = names.map((name) => columnOf.get(table.position(name))!).sort((first, second) => first - second);
  const testSubjects = new Set(pick(groups.subjectOf, test));
  const leaking = trainingColumns(columnOf.size, test).filter((column) => testSubjects.has(groups.subjectOf[column]));
  requireInput(
    leaking.length === 0,
    `\`testSamples\` would put a subject ("${groups.subject}") on both sides. Add ` +
      `${listed(table.names(pick(matrix.plan.samples, leaking)))}, or set \`independent: true\`.`,
  );
  return test;
}

function explainMethod(method: EvaluationMethod, usual: EvaluationMethod, trainingSubjects: number): string {
  const size = `One split leaves ${counted(trainingSubjects, 'subject')} to train on`;
  if (method !== usual) return `It was asked for. ${size}.`;
  return method === 'HOLDOUT' ? `${size}.` : `${size}; under ${SMALL_TRAINING_SET}, its test set says too little.`;
}

/** Fixes the splits and the forest. A holdout must leave every group `leastTrainingSubjects`. */
export function requestTraining(
  request: GroupsRequest,
  input: TrainingInput,
  leastTrainingSubjects: number,
): { input: TrainingInput; plan: TrainingPlan } {
  const { groups } = request;
  const { seed } = input;
  const testFraction = requireRange('testFraction', input.testFraction, 0.01, 0.99);
  const tuningTrials = requireRange('tuningTrials', input.tuningTrials, 0, 200);
  const testSamples = input.testSamples ? sortedSet(input.testSamples) : null;
  const design = { classOf: groups.groupOf, subjectOf: groups.subjectOf };
  const test = testSamples ? namedTestColumns(request, testSamples) : splitSamples(design, { testFraction, seed }).test;
  const training = trainingColumns(groups.groupOf.length, test);
  const trainingSubjects = new Set(pick(groups.subjectOf, training)).size;
  const usual = !testSamples && trainingSubjects < SMALL_TRAINING_SET ? 'CROSS_VALIDATION' : 'HOLDOUT';
  const method = input.evaluation ?? usual;

  let repeats = null;
  let splits = [{ repeat: 1, test }];
  if (method === 'CROSS_VALIDATION') {
    requireInput(!testSamples, 'Cross-validation tests every sample, and takes no `testSamples`.');
    repeats = requireRange('repeats', input.repeats ?? (tuningTrials > 0 ? 1 : 3), 1, 20);
    splits = indexes(repeats).flatMap((index) => {
      const options = { folds: FOLDS, seed: deriveSeed(seed, 'repeat', index) };
      const folds = stratifiedFolds(design, indexes(groups.groupOf.length), options);
      return folds.map((fold) => ({ repeat: index + 1, test: fold }));
    });
  } else {
    requireInput(input.repeats == null, '`repeats` needs `evaluation: CROSS_VALIDATION`.');
    const starved = groupSizes(restrictGroups(groups, training)).filter(
      (size) => size.subjectCount < leastTrainingSubjects,
    );
    requireInput(
      starved.length === 0,
      `The split leaves ${listed(starved.map(({ name }) => name))} under ` +
        `${counted(leastTrainingSubjects, 'subject')} to train on. Hold out fewer samples.`,
    );
  }
  const forest = resolveForest(input.forest, training.length);
  const reason = testSamples ? 'The test samples were named.' : explainMethod(method, usual, trainingSubjects);
  return {
    input: { evaluation: method, testFraction, testSamples, repeats, forest, tuningTrials, seed },
    plan: { evaluation: { method, reason, splits }, forest, tuningTrials, seed },
  };
}
