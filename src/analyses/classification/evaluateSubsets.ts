import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { Tuning } from '../../methods/classification/tuneForest.js';
import { type DenseMatrix, matrixFromRows } from '../../methods/DenseMatrix.js';
import type { Forest, ForestRecipe } from '../../methods/forest/Forest.js';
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
  splits: { tuning: Tuning | null; outcomes: SubsetOutcome[] }[];
}

function recipesFor({ set, settings }: Preparation, lists: number[][], seed: number): ForestRecipe[] {
  return lists.filter((genes) => genes.length > 0).map((genes) => ({ data: set.data(genes), settings, seed }));
}

/** A forest for each subset; null for an empty one. */
async function growSubsets(prepared: Preparation, seed: number, progress: Progress): Promise<(Forest | null)[]> {
  const forests = await prepared.set.grow(recipesFor(prepared, prepared.subsets, seed), progress);
  return prepared.subsets.map((genes) => (genes.length > 0 ? forests.shift()! : null));
}

/** What each subset's forest, and those of its random sets, say of the test samples. */
async function testSubsets(
  prepared: Preparation,
  forests: (Forest | null)[],
  { groups, test, seed }: { groups: Groups; test: number[]; seed: number },
  progress: Progress,
): Promise<SubsetOutcome[]> {
  const { set, randomSets } = prepared;
  const random = await set.growAndPredict(recipesFor(prepared, randomSets.flat(), seed), test, progress);
  // Without genes, all that can be said of a sample is how common each class was in training.
  const shares = groups.levels.map(
    (_, group) => set.training.filter((column) => groups.groupOf[column] === group).length / set.training.length,
  );
  const blind = matrixFromRows(test.map(() => shares));
  return forests.map((forest, subset) => ({
    hadGenes: forest !== null,
    probabilities: forest ? predictProbabilities(forest, set.bins, test) : blind,
    random: randomSets[subset].map((genes) => (genes.length > 0 ? random.shift()! : blind)),
  }));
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
  const source = await MatrixSource.load({ store, threads }, plan.matrix);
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
  const forests = await growSubsets(first, seedOf(0), startPart(progress, start * preparing, start, 'Growing forests'));

  const splits: Evaluated['splits'] = [];
  const width = (1 - start) / evaluation.splits.length;
  for (const [split, { test }] of evaluation.splits.entries()) {
    const step = inFolds ? `Fold ${split + 1} of ${evaluation.splits.length}` : 'Growing forests on random genes';
    const own = startPart(progress, start + split * width, start + (split + 1) * width, step);
    const prepared = inFolds
      ? await prepare(trainingColumns(columnCount, test), true, startPart(own, 0, preparing))
      : first;
    const testing = startPart(own, inFolds ? preparing : 0, 1);
    const grown = inFolds ? await growSubsets(prepared, seedOf(split), () => undefined) : forests;
    const outcomes = await testSubsets(prepared, grown, { groups, test, seed: seedOf(split) }, testing);
    splits.push({ outcomes, tuning: inFolds ? prepared.tuning : null });
  }
  return { reported: { ...first, forests }, splits };
}
