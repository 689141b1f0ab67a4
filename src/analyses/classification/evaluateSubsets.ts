import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import { indexes } from '../../collections.js';
import type { Tuning } from '../../methods/classification/tuneForest.js';
import { type DenseMatrix, matrixFromRows } from '../../methods/DenseMatrix.js';
import type { Forest } from '../../methods/forest/Forest.js';
import type { ForestSettings } from '../../methods/forest/ForestSettings.js';
import { predictProbabilities } from '../../methods/forest/predictProbabilities.js';
import { deriveSeed } from '../../methods/Random.js';
import { type Progress, startPart } from '../../Progress.js';
import type { RunContext } from '../../runs/Analysis.js';
import type { Groups } from '../groups/Groups.js';
import { reportedColumns, trainingColumns, type TrainingPlan } from './requestTraining.js';
import { TrainingSet } from './TrainingSet.js';

export interface ForestsPlan {
  matrix: MatrixPlan;
  groups: Groups;
  training: TrainingPlan;
}

/** Lists of a training set's rows. */
export interface GeneSubsets {
  /** A forest is grown on each. */
  subsets: number[][];
  /** For each subset, the random sets to compare it with. */
  randomSets: number[][][];
  tuneOn: number[];
}

/** Chooses genes, looking at the training samples only. `fold` is null for the choice that is reported, which comes first. */
export type ChooseGenes = (set: TrainingSet, fold: MatrixSource | null) => Promise<GeneSubsets> | GeneSubsets;

/** All that was learned from one set of training samples, short of the forests. */
interface Preparation extends GeneSubsets {
  set: TrainingSet;
  settings: ForestSettings;
  tuning: Tuning | null;
}

export interface SubsetOutcome {
  hadGenes: boolean;
  /** Test samples × classes. */
  probabilities: DenseMatrix;
  /** The same from each random set. */
  random: DenseMatrix[];
}

export interface Evaluated {
  /** With a forest for each subset that is not empty. */
  reported: Preparation & { forests: (Forest | null)[] };
  /** A subset has no outcome if the reported one is empty. */
  splits: { tuning: Tuning | null; outcomes: (SubsetOutcome | null)[] }[];
}

/** Null for an empty list of genes. */
async function growEach(
  { set, settings }: Preparation,
  lists: number[][],
  seed: number,
  progress: Progress,
): Promise<(Forest | null)[]> {
  const recipes = lists.filter((genes) => genes.length > 0).map((genes) => ({ data: set.data(genes), settings, seed }));
  const forests = await set.grow(recipes, progress);
  return lists.map((genes) => (genes.length > 0 ? forests.shift()! : null));
}

/** Without genes, all that can be said of a sample is how common each class was in training. */
function predict({ groupOf, levels }: Groups, set: TrainingSet, forest: Forest | null, test: number[]): DenseMatrix {
  if (forest) return predictProbabilities(forest, set.bins, test);
  const shares = indexes(levels.length).map(
    (group) => set.training.filter((column) => groupOf[column] === group).length / set.training.length,
  );
  return matrixFromRows(test.map(() => shares));
}

/**
 * Grows a forest on each subset in each split and predicts the samples held out. Whatever looks at values across
 * samples (merging, filters, scaling, selection, bins, tuning) is done again for every split, on its training samples.
 */
export async function evaluateSubsets(
  plan: ForestsPlan,
  chooseGenes: ChooseGenes,
  { store, threads, progress }: RunContext,
): Promise<Evaluated> {
  const { groups, training } = plan;
  const { evaluation, tuningTrials } = training;
  const columnCount = plan.matrix.samples.length;
  const source = await MatrixSource.load(store, plan.matrix);
  const inFolds = evaluation.method === 'CROSS_VALIDATION';
  const preparing = tuningTrials > 0 ? 0.9 : 0.4;
  const seedOf = (split: number): number => deriveSeed(training.seed, 'forest', split);

  const prepare = async (columns: number[], isFold: boolean, own: Progress): Promise<Preparation> => {
    const built = tuningTrials > 0 ? 0.1 : 1;
    const set = await TrainingSet.build(
      { threads, source, groups },
      columns,
      startPart(own, 0, built, 'Building the matrix'),
    );
    const genes = await chooseGenes(set, isFold ? source : null);
    const tuning =
      tuningTrials > 0 && genes.tuneOn.length > 0
        ? await set.tune(genes.tuneOn, training, startPart(own, built, 1, 'Tuning'))
        : null;
    return { ...genes, set, tuning, settings: tuning?.trials[tuning.best].settings ?? training.forest };
  };

  const start = inFolds ? 1 / (evaluation.splits.length + 1) : 0.7 + preparing / 4;
  const first = await prepare(
    reportedColumns(columnCount, evaluation),
    false,
    startPart(progress, 0, start * preparing),
  );
  const forests = await growEach(
    first,
    first.subsets,
    seedOf(0),
    startPart(progress, start * preparing, start, 'Growing forests'),
  );

  const splits: Evaluated['splits'] = [];
  const width = (1 - start) / evaluation.splits.length;
  for (const [split, { test }] of evaluation.splits.entries()) {
    const step = inFolds ? `Fold ${split + 1} of ${evaluation.splits.length}` : 'Growing forests on random genes';
    const own = startPart(progress, start + split * width, start + (split + 1) * width, step);
    const prepared = inFolds
      ? await prepare(trainingColumns(columnCount, test), true, startPart(own, 0, preparing))
      : first;
    const growing = startPart(own, inFolds ? preparing : 0, 1);
    const outcomes: (SubsetOutcome | null)[] = [];
    for (const [subset, genes] of prepared.subsets.entries()) {
      if (!forests[subset]) {
        outcomes.push(null);
        continue;
      }
      // A holdout's forest is the reported one.
      const lists = [inFolds ? genes : [], ...prepared.randomSets[subset]];
      const [grown, ...others] = await growEach(
        prepared,
        lists,
        seedOf(split),
        startPart(growing, subset / forests.length, (subset + 1) / forests.length),
      );
      const [probabilities, ...random] = [inFolds ? grown : forests[subset], ...others].map((forest) =>
        predict(groups, prepared.set, forest, test),
      );
      outcomes.push({ hadGenes: genes.length > 0, probabilities, random });
    }
    splits.push({ outcomes, tuning: inFolds ? prepared.tuning : null });
  }
  return { reported: { ...first, forests }, splits };
}
