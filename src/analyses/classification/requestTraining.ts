import { indexes, indexOfEach, pick, sortedSet } from '../../base/collections.js';
import { requireInput } from '../../base/requireInput.js';
import { counted, listed } from '../../base/wording.js';
import type { EvaluationMethod, ForestInput, TrainingInput } from '../../generated/graphql.js';
import { splitSamples } from '../../methods/classification/splitSamples.js';
import { stratifiedFolds } from '../../methods/classification/stratifiedFolds.js';
import { type ForestSettings, PUBLISHED_FOREST } from '../../methods/forest/ForestSettings.js';
import { deriveSeed } from '../../methods/Random.js';
import { groupSizes, restrictGroups } from '../groups/Groups.js';
import type { GroupsRequest } from '../groups/requestGroups.js';
import type { TrainingPlan } from './ForestsPlan.js';
import { trainingColumns } from './splits.js';

/** Below this the published limits leave most trees unsplit, and one test set is too small to measure anything. */
const SMALL_TRAINING_SET = 100;
const FOLDS = 5;

function resolveForest(input: ForestInput, trainingSamples: number): ForestSettings {
  const small = trainingSamples < SMALL_TRAINING_SET;
  const usual = { ...PUBLISHED_FOREST, ...(small && { minSamplesSplit: 2, minSamplesLeaf: 1 }) };
  return {
    trees: input.trees ?? usual.trees,
    maxDepth: input.maxDepth ?? usual.maxDepth,
    minSamplesSplit: input.minSamplesSplit ?? usual.minSamplesSplit,
    minSamplesLeaf: input.minSamplesLeaf ?? usual.minSamplesLeaf,
    maxFeatures: input.maxFeatures ?? usual.maxFeatures,
    bootstrap: input.bootstrap ?? usual.bootstrap,
    criterion: input.criterion ?? usual.criterion,
  };
}

function namedTestColumns({ table, matrix, groups, choosing }: GroupsRequest, names: string[]): number[] {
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
  const choosers = new Set(choosing?.columns);
  const circular = pick(
    matrix.plan.samples,
    test.filter((column) => choosers.has(column)),
  );
  requireInput(
    circular.length === 0,
    `${choosing?.cause}. Of \`testSamples\`, leave out ${listed(table.names(circular))}.`,
  );
  return test;
}

/** A test set, and the method that suits the study unless another is asked for. */
interface Usual {
  test: number[];
  method: EvaluationMethod;
  reasons: Record<EvaluationMethod, string>;
}

function randomTestColumns(
  { groups }: GroupsRequest,
  among: number[],
  { testFraction, seed }: TrainingInput,
): number[] {
  const share = (testFraction * groups.groupOf.length) / among.length;
  if (share >= 1) return among;
  const { groupOf: classOf, subjectOf } = restrictGroups(groups, among);
  return pick(among, splitSamples({ classOf, subjectOf }, { testFraction: share, seed }).test);
}

function usualEvaluation(request: GroupsRequest, input: TrainingInput): Usual {
  const { groupOf, subjectOf } = request.groups;
  const test = randomTestColumns(request, indexes(groupOf.length), input);
  const subjects = new Set(pick(subjectOf, trainingColumns(groupOf.length, test))).size;
  const size = `One split leaves ${counted(subjects, 'subject')} to train on`;
  const asked = `It was asked for. ${size}.`;
  const tooSmall = `${size}; under ${SMALL_TRAINING_SET}, its test set says too little.`;
  return subjects < SMALL_TRAINING_SET
    ? { test, method: 'CROSS_VALIDATION', reasons: { CROSS_VALIDATION: tooSmall, HOLDOUT: asked } }
    : { test, method: 'HOLDOUT', reasons: { CROSS_VALIDATION: asked, HOLDOUT: `${size}.` } };
}

/** No sample is tested with genes that it helped to choose: either only others are, or each fold chooses anew. */
function avoidingCircularity(request: GroupsRequest, input: TrainingInput, usual: Usual): Usual {
  const { others, cause, repeatable } = request.choosing!;
  const isPossible = {
    CROSS_VALIDATION: repeatable !== null,
    HOLDOUT: groupSizes(restrictGroups(request.groups, others)).every(({ subjectCount }) => subjectCount > 0),
  };
  const methods = input.evaluation ? [input.evaluation] : ([usual.method, 'HOLDOUT', 'CROSS_VALIDATION'] as const);
  const method = methods.find((candidate) => isPossible[candidate]);
  requireInput(
    method,
    `${cause}, so an accuracy on those would be too high. ` +
      (isPossible.CROSS_VALIDATION || isPossible.HOLDOUT
        ? 'Leave `evaluation` out to get an honest one.'
        : 'Classify the samples of another study, or run a gene selection, which chooses within each fold.'),
  );
  const reasons = {
    CROSS_VALIDATION: `${cause}, so each fold chooses them again without its test samples.`,
    HOLDOUT: `${cause}, so only others are tested.`,
  };
  return { test: method === 'HOLDOUT' ? randomTestColumns(request, others, input) : usual.test, method, reasons };
}

function chooseEvaluation(request: GroupsRequest, input: TrainingInput, testSamples: string[] | null): Usual {
  if (testSamples) {
    const reason = 'The test samples were named.';
    const test = namedTestColumns(request, testSamples);
    return { test, method: 'HOLDOUT', reasons: { HOLDOUT: reason, CROSS_VALIDATION: reason } };
  }
  const usual = usualEvaluation(request, input);
  return request.choosing ? avoidingCircularity(request, input, usual) : usual;
}

/** Fixes the splits and the forest. A holdout must leave every group `leastTrainingSubjects`. */
export function requestTraining(
  request: GroupsRequest,
  input: TrainingInput,
  leastTrainingSubjects: number,
): { input: TrainingInput; plan: TrainingPlan } {
  const { groups } = request;
  const { seed, testFraction, tuningTrials } = input;
  const testSamples = input.testSamples ? sortedSet(input.testSamples) : null;
  const design = { classOf: groups.groupOf, subjectOf: groups.subjectOf };
  const { test, reasons, method: usual } = chooseEvaluation(request, input, testSamples);
  const training = trainingColumns(groups.groupOf.length, test);
  const method = input.evaluation ?? usual;

  let repeats = null;
  let splits = [{ repeat: 1, test }];
  if (method === 'CROSS_VALIDATION') {
    requireInput(!testSamples, 'Cross-validation tests every sample, and takes no `testSamples`.');
    repeats = input.repeats ?? (tuningTrials > 0 ? 1 : 3);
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
  return {
    input: { evaluation: method, testFraction, testSamples, repeats, forest, tuningTrials, seed },
    plan: { evaluation: { method, reason: reasons[method], splits }, forest, tuningTrials, seed },
  };
}
