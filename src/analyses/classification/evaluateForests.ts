import { indexes, pick } from '../../base/collections.js';
import { type Progress, startPart } from '../../base/Progress.js';
import type { RowDescription } from '../../catalog/matrix/MatrixRow.js';
import type { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { Tuning } from '../../methods/classification/tuneForest.js';
import type { DenseMatrix } from '../../methods/DenseMatrix.js';
import type { BinnedGenes } from '../../methods/forest/BinnedGenes.js';
import { blindForest } from '../../methods/forest/blindForest.js';
import type { Forest, ForestRecipe } from '../../methods/forest/Forest.js';
import { predictProbabilities } from '../../methods/forest/predictProbabilities.js';
import { deriveSeed } from '../../methods/Random.js';
import type { RunContext } from '../../runs/Analysis.js';
import { type DetachedForest, detachForest, trainingScale, type TrainingScale } from './detachForest.js';
import type { ForestsPlan } from './ForestsPlan.js';
import { type Importance, measureImportance } from './measureImportance.js';
import { type ChooseGenes, type GeneSubsets, type Preparation, prepareForests } from './prepareForests.js';
import { explainedColumns, trainingColumns } from './splits.js';

export interface SubsetOutcome {
  hadGenes: boolean;
  /** Test samples × classes. */
  probabilities: DenseMatrix;
  /** The same from each random set. */
  random: DenseMatrix[];
}

export interface ReportedForest {
  detached: DetachedForest;
  scale: TrainingScale;
  importance: Importance;
  /** Null under cross-validation, which tests the forests of its folds. */
  outcome: SubsetOutcome | null;
}

export interface FoldOutcome {
  tuning: Tuning | null;
  /** These two are for each subset. A fold has rows of its own, since it filters and merges by its own samples. */
  outcomes: SubsetOutcome[];
  forests: DetachedForest<RowDescription>[];
}

type Subsets = Pick<Preparation, 'set' | 'settings' | 'subsets' | 'randomSets'>;

function recipesFor(
  { training }: ForestsPlan,
  { set, settings }: Pick<Subsets, 'set' | 'settings'>,
  lists: number[][],
  split: number,
): ForestRecipe[] {
  const seed = deriveSeed(training.seed, 'forest', split);
  return lists.filter((genes) => genes.length > 0).map((genes) => ({ data: set.data(genes), settings, seed }));
}

/** A forest for each subset. */
async function growSubsets(plan: ForestsPlan, prepared: Subsets, split: number, progress: Progress): Promise<Forest[]> {
  const forests = await prepared.set.grow(recipesFor(plan, prepared, prepared.subsets, split), progress);
  return prepared.subsets.map((genes) => (genes.length > 0 ? forests.shift()! : blindForest(prepared.set.data([]))));
}

/** What a forest on each of these lists of rows says of a split's test samples. The forests are not kept. */
export async function predictWithEach(
  plan: ForestsPlan,
  prepared: Pick<Subsets, 'set' | 'settings'>,
  { lists, split }: { lists: number[][]; split: number },
  progress: Progress,
): Promise<DenseMatrix[]> {
  const { set } = prepared;
  const { test } = plan.training.evaluation.splits[split];
  const grown = await set.growAndPredict(recipesFor(plan, prepared, lists, split), test, progress);
  const blind = predictProbabilities(blindForest(set.data([])), set.bins, test);
  return lists.map((genes) => (genes.length > 0 ? grown.shift()! : blind));
}

/** What each subset's forest, and those of its random sets, say of a split's test samples. */
async function testSubsets(
  plan: ForestsPlan,
  prepared: Subsets,
  { forests, split }: { forests: Forest[]; split: number },
  progress: Progress,
): Promise<SubsetOutcome[]> {
  const { set, subsets, randomSets } = prepared;
  const { test } = plan.training.evaluation.splits[split];
  const random = await predictWithEach(plan, prepared, { lists: randomSets.flat(), split }, progress);
  return forests.map((forest, subset) => ({
    hadGenes: subsets[subset].length > 0,
    probabilities: predictProbabilities(forest, set.bins, test),
    random: random.splice(0, randomSets[subset].length),
  }));
}

/** Grows the forest that is reported for one subset, tests it if samples were held out, and weighs its genes. */
export async function reportForest(
  plan: ForestsPlan,
  { set, settings, genes, randomSets }: Pick<Subsets, 'set' | 'settings'> & { genes: number[]; randomSets: number[][] },
  { threads, progress }: RunContext,
): Promise<ReportedForest | null> {
  if (genes.length === 0) return null;
  const { evaluation, seed } = plan.training;
  const isHoldout = evaluation.method === 'HOLDOUT';
  const reported = { set, settings, subsets: [genes], randomSets: [randomSets] };
  const [grown, tested] = [0.1, isHoldout && randomSets.length > 0 ? 0.6 : 0.1];
  const forests = await growSubsets(plan, reported, 0, startPart(progress, 0, grown, 'Growing forests'));
  const [outcome] = isHoldout
    ? await testSubsets(plan, reported, { forests, split: 0 }, startPart(progress, grown, tested))
    : [null];
  const columns = explainedColumns(plan.matrix.samples.length, evaluation);
  const importance = await measureImportance(
    { set, genes, settings, seed, columns },
    { threads, progress: startPart(progress, tested, 1, 'Weighing the genes') },
  );
  const detached = detachForest(forests[0], set, isHoldout ? columns : []);
  return { detached, scale: trainingScale(forests[0], set), importance, outcome };
}

interface Folds<Chosen extends GeneSubsets> {
  splits: number[];
  sourceFor: (split: number) => MatrixSource | Promise<MatrixSource>;
  chooseGenes: ChooseGenes<Chosen>;
  /** For whatever else is to be measured while a fold's bins are at hand. */
  onPrepared?: (prepared: Preparation & Chosen, split: number) => Promise<void>;
}

/** Learns everything anew on the training samples of each of these splits, and predicts the others. */
export async function evaluateFolds<Chosen extends GeneSubsets>(
  plan: ForestsPlan,
  { splits, sourceFor, chooseGenes, onPrepared }: Folds<Chosen>,
  context: RunContext,
): Promise<FoldOutcome[]> {
  const { evaluation, tuningTrials } = plan.training;
  const preparing = tuningTrials > 0 ? 0.9 : 0.4;
  const folds: FoldOutcome[] = [];
  let spareBins: BinnedGenes | undefined;
  for (const index of indexes(splits.length)) {
    const split = splits[index];
    const step = `Fold ${split + 1} of ${evaluation.splits.length}`;
    const progress = (fraction: number): void => context.progress((index + fraction) / splits.length, step);
    const { test } = evaluation.splits[split];
    const columns = trainingColumns(plan.matrix.samples.length, test);
    const prepared = await prepareForests(
      plan,
      { source: await sourceFor(split), columns, chooseGenes, spareBins },
      { ...context, progress: startPart(progress, 0, preparing) },
    );
    await onPrepared?.(prepared, split);
    const forests = await growSubsets(plan, prepared, split, () => undefined);
    const outcomes = await testSubsets(plan, prepared, { forests, split }, startPart(progress, preparing, 1));
    const detached = forests
      .map((forest) => detachForest(forest, prepared.set, test))
      .map((forest) => ({ ...forest, rows: pick(prepared.set.rows, forest.rows) }));
    folds.push({ outcomes, forests: detached, tuning: prepared.tuning });
    spareBins = prepared.set.bins;
  }
  return folds;
}
