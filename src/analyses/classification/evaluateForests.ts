import type { TermGenes } from '../../catalog/genes/AnnotationIndex.js';
import type { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import { indexes } from '../../collections.js';
import type { Tuning } from '../../methods/classification/tuneForest.js';
import { type DenseMatrix, matrixFromRows } from '../../methods/DenseMatrix.js';
import type { Forest, ForestRecipe } from '../../methods/forest/Forest.js';
import { predictProbabilities } from '../../methods/forest/predictProbabilities.js';
import { deriveSeed } from '../../methods/Random.js';
import { type Progress, startPart } from '../../Progress.js';
import type { RunContext } from '../../runs/Analysis.js';
import { type ExplainedForest, explainForest } from './explainForest.js';
import type { ForestsPlan } from './ForestsPlan.js';
import { type ChooseGenes, type Preparation, prepareForests } from './prepareForests.js';
import { explainedColumns, trainingColumns } from './requestTraining.js';

export interface SubsetOutcome {
  hadGenes: boolean;
  /** Test samples × classes. */
  probabilities: DenseMatrix;
  /** The same from each random set. */
  random: DenseMatrix[];
}

export interface ReportedForest {
  /** Null for an empty subset. */
  explained: ExplainedForest | null;
  /** Null under cross-validation, which tests the forests of its folds. */
  outcome: SubsetOutcome | null;
}

export interface FoldOutcome {
  tuning: Tuning | null;
  outcomes: SubsetOutcome[];
}

type Subsets = Pick<Preparation, 'set' | 'settings' | 'subsets' | 'randomSets'>;

function recipesFor(
  { training }: ForestsPlan,
  { set, settings }: Subsets,
  lists: number[][],
  split: number,
): ForestRecipe[] {
  const seed = deriveSeed(training.seed, 'forest', split);
  return lists.filter((genes) => genes.length > 0).map((genes) => ({ data: set.data(genes), settings, seed }));
}

/** A forest for each subset; null for an empty one. */
async function growSubsets(
  plan: ForestsPlan,
  prepared: Subsets,
  split: number,
  progress: Progress,
): Promise<(Forest | null)[]> {
  const forests = await prepared.set.grow(recipesFor(plan, prepared, prepared.subsets, split), progress);
  return prepared.subsets.map((genes) => (genes.length > 0 ? forests.shift()! : null));
}

/** What each subset's forest, and those of its random sets, say of a split's test samples. */
async function testSubsets(
  plan: ForestsPlan,
  prepared: Subsets,
  { forests, split }: { forests: (Forest | null)[]; split: number },
  progress: Progress,
): Promise<SubsetOutcome[]> {
  const { set, randomSets } = prepared;
  const { levels, groupOf } = plan.groups;
  const { test } = plan.training.evaluation.splits[split];
  const random = await set.growAndPredict(recipesFor(plan, prepared, randomSets.flat(), split), test, progress);
  // Without genes, all that can be said of a sample is how common each class was in training.
  const shares = levels.map(
    (_, group) => set.training.filter((column) => groupOf[column] === group).length / set.training.length,
  );
  const blind = matrixFromRows(test.map(() => shares));
  return forests.map((forest, subset) => ({
    hadGenes: forest !== null,
    probabilities: forest ? predictProbabilities(forest, set.bins, test) : blind,
    random: randomSets[subset].map((genes) => (genes.length > 0 ? random.shift()! : blind)),
  }));
}

/** Grows the forest that is reported for one subset, tests it if samples were held out, and explains it. */
export async function reportForest(
  plan: ForestsPlan,
  {
    set,
    settings,
    genes,
    randomSets,
    terms,
  }: Pick<Subsets, 'set' | 'settings'> & {
    genes: number[];
    randomSets: number[][];
    terms: readonly Pick<TermGenes, 'id' | 'genes'>[];
  },
  { threads, progress }: RunContext,
): Promise<ReportedForest> {
  const { evaluation } = plan.training;
  const own = { set, settings, subsets: [genes], randomSets: [randomSets] };
  const grown = 0.9 / (evaluation.method === 'HOLDOUT' ? 1 + randomSets.length : 1);
  const forests = await growSubsets(plan, own, 0, startPart(progress, 0, grown, 'Growing forests'));
  const [outcome = null] =
    evaluation.method === 'HOLDOUT'
      ? await testSubsets(plan, own, { forests, split: 0 }, startPart(progress, grown, 0.9))
      : [];
  progress(0.9, 'Explaining forests');
  const columns = explainedColumns(plan.matrix.samples.length, evaluation);
  return {
    outcome,
    explained: forests[0] && (await explainForest(threads, forests[0], { set, settings, columns, terms })),
  };
}

/** Learns everything anew on the training samples of each of these splits, and predicts the others. */
export async function evaluateFolds(
  plan: ForestsPlan,
  { source, splits, chooseGenes }: { source: MatrixSource; splits: number[]; chooseGenes: ChooseGenes },
  context: RunContext,
): Promise<FoldOutcome[]> {
  const { evaluation, tuningTrials } = plan.training;
  const preparing = tuningTrials > 0 ? 0.9 : 0.4;
  const folds: FoldOutcome[] = [];
  for (const index of indexes(splits.length)) {
    const split = splits[index];
    const step = `Fold ${split + 1} of ${evaluation.splits.length}`;
    const progress = (fraction: number): void => context.progress((index + fraction) / splits.length, step);
    const columns = trainingColumns(plan.matrix.samples.length, evaluation.splits[split].test);
    const prepared = await prepareForests(
      plan,
      { source, columns, chooseGenes },
      { ...context, progress: startPart(progress, 0, preparing) },
    );
    const forests = await growSubsets(plan, prepared, split, () => undefined);
    const outcomes = await testSubsets(plan, prepared, { forests, split }, startPart(progress, preparing, 1));
    folds.push({ outcomes, tuning: prepared.tuning });
  }
  return folds;
}
