import { OntomicsError } from '../../base/OntomicsError.js';
import type { BinnedGenes } from '../forest/BinnedGenes.js';
import type { Forest, ForestRecipe, TrainingData } from '../forest/Forest.js';
import type { ForestSettings } from '../forest/ForestSettings.js';
import { predictProbabilities } from '../forest/predictProbabilities.js';
import { deriveSeed, Random } from '../Random.js';
import { classificationMetrics } from './classificationMetrics.js';
import type { Point } from './fitGaussianProcess.js';
import { mostProbableClasses } from './mostProbableClasses.js';
import type { Design } from './partitionSubjects.js';
import { stratifiedFolds } from './stratifiedFolds.js';
import { type SearchSpace, suggestPoint } from './suggestPoint.js';

export interface TuningTrial {
  readonly settings: ForestSettings;
  /** The mean of `foldAccuracies`. */
  readonly accuracy: number;
  readonly foldAccuracies: number[];
}

export interface TuningOptions {
  /** The number of settings to try, `first` included. */
  readonly trials: number;
  readonly seed: number;
  readonly first: ForestSettings;
  /** Grows a trial's forests, on whatever threads there are. */
  readonly grow: (recipes: ForestRecipe[], trial: number) => Promise<Forest[]>;
}

export interface Tuning {
  readonly trials: TuningTrial[];
  readonly best: number;
}

const FOLDS = 5;

/** The search ranges in Table 1 of the gene selection paper, in whole steps. */
const RANGES = [
  [10, 200], // trees
  [1, 20], // maxDepth
  [2, 10], // minSamplesSplit
  [1, 4], // minSamplesLeaf
  [100, 1000], // maxFeatures, in thousandths
  [0, 1], // bootstrap
  [0, 1], // entropy
];

const FOREST_SPACE: SearchSpace = { dimensions: RANGES.length, snap: (point) => pointOf(settingsAt(point)) };

/**
 * Bayesian optimisation of a forest's settings for mean accuracy in five stratified folds. All trials share their
 * folds and seeds, so they differ by their settings alone. `best` is the index of the earliest most accurate trial.
 */
export async function tuneForest(
  binned: BinnedGenes,
  data: TrainingData & Design,
  { trials: trialCount, seed, first, grow }: TuningOptions,
): Promise<Tuning> {
  const folds = stratifiedFolds(data, data.samples, { folds: FOLDS, seed });
  if (folds.length < 2) {
    throw new OntomicsError('BAD_USER_INPUT', 'Tuning needs training samples from at least two subjects.');
  }

  const random = new Random(deriveSeed(seed, 'tuning'));
  const trials: TuningTrial[] = [];
  while (trials.length < trialCount) {
    const observations = trials.map(({ settings, accuracy }) => ({ point: pointOf(settings), value: accuracy }));
    const settings = trials.length === 0 ? first : settingsAt(suggestPoint(observations, FOREST_SPACE, random));
    const recipes = folds.map((_, fold) => {
      const samples = folds.toSpliced(fold, 1).flat();
      return {
        data: { ...data, samples: samples.sort((a, b) => a - b) },
        settings,
        seed: deriveSeed(seed, 'fold', fold),
      };
    });
    const foldAccuracies = (await grow(recipes, trials.length)).map((forest, fold) => {
      const heldOut = folds[fold];
      const actual = heldOut.map((sample) => data.classOf[sample]);
      const predicted = mostProbableClasses(predictProbabilities(forest, binned, heldOut));
      return classificationMetrics(actual, predicted, data.classCount).accuracy;
    });
    trials.push({
      settings,
      accuracy: foldAccuracies.reduce((sum, next) => sum + next) / folds.length,
      foldAccuracies,
    });
  }
  const accuracies = trials.map(({ accuracy }) => accuracy);
  return { trials, best: accuracies.indexOf(Math.max(...accuracies)) };
}

/** Each whole step owns an equal slice of its axis, and stands at the slice's centre. */
function pointOf(settings: ForestSettings): Point {
  const steps = [
    settings.trees,
    settings.maxDepth,
    settings.minSamplesSplit,
    settings.minSamplesLeaf,
    settings.maxFeatures * 1000,
    Number(settings.bootstrap),
    Number(settings.criterion === 'ENTROPY'),
  ];
  return RANGES.map(([least, most], axis) => (steps[axis] - least + 0.5) / (most - least + 1));
}

function settingsAt(point: Point): ForestSettings {
  const [trees, maxDepth, minSamplesSplit, minSamplesLeaf, thousandths, bootstrap, entropy] = RANGES.map(
    ([least, most], axis) => Math.min(most, least + Math.floor(point[axis] * (most - least + 1))),
  );
  return {
    trees,
    maxDepth,
    minSamplesSplit,
    minSamplesLeaf,
    maxFeatures: thousandths / 1000,
    bootstrap: bootstrap === 1,
    criterion: entropy === 1 ? 'ENTROPY' : 'GINI',
  };
}
