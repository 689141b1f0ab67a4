import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import { type BuiltMatrix, MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import { indexes } from '../../collections.js';
import { tuneForest } from '../../methods/classification/tuneForest.js';
import { type DenseMatrix, matrixFromRows } from '../../methods/DenseMatrix.js';
import { type BinnedGenes, binGenes } from '../../methods/forest/binGenes.js';
import type { ForestSettings } from '../../methods/forest/ForestSettings.js';
import { predictProbabilities } from '../../methods/forest/predictProbabilities.js';
import { trainForest } from '../../methods/forest/trainForest.js';
import { deriveSeed } from '../../methods/Random.js';
import { type Progress, startPart } from '../../Progress.js';
import type { Store } from '../../store/Store.js';
import type { Groups } from '../groups/Groups.js';
import { reportedColumns, trainingColumns, type TrainingPlan } from './requestTraining.js';

export interface ForestsPlan {
  matrix: MatrixPlan;
  groups: Groups;
  training: TrainingPlan;
}

export interface GeneSubsets {
  /** Rows of the matrix. A forest is grown on each. */
  subsets: number[][];
  /** The rows to tune on. */
  tuneOn: number[];
}

/** Chooses genes from a matrix, looking at the training columns only. `inFold` is false for the reported choice. */
export type ChooseGenes = (
  built: BuiltMatrix,
  training: number[],
  inFold: boolean,
) => Promise<GeneSubsets> | GeneSubsets;

/** All that was learned from one set of training samples, short of the forests. */
interface Preparation extends GeneSubsets {
  built: BuiltMatrix;
  training: number[];
  bins: BinnedGenes;
  forest: ForestSettings;
  tuning: ReturnType<typeof tuneForest> | null;
}

export interface SplitOutcome {
  tuning: Preparation['tuning'];
  /** For each subset, test samples × classes; null if the reported subset is empty. */
  predictions: ({ probabilities: DenseMatrix; hadGenes: boolean } | null)[];
}

export interface Evaluated {
  reported: Preparation;
  splits: SplitOutcome[];
}

class Evaluator {
  constructor(
    private readonly source: MatrixSource,
    private readonly plan: ForestsPlan,
    private readonly chooseGenes: ChooseGenes,
  ) {}

  async prepare(training: number[], inFold: boolean, progress: Progress): Promise<Preparation> {
    const { forest, tuningTrials: trials, seed } = this.plan.training;
    const built = await this.source.build({ training, progress: startPart(progress, 0, 0.1, 'Building the matrix') });
    const genes = await this.chooseGenes(built, training, inFold);
    const bins = binGenes(built.matrix, training);
    const tuning =
      trials > 0 && genes.tuneOn.length > 0
        ? tuneForest(bins, this.data(genes.tuneOn, training), {
            ...{ trials, seed, first: forest },
            onProgress: startPart(progress, 0.1, 1, 'Tuning'),
          })
        : null;
    return { ...genes, built, training, bins, tuning, forest: tuning?.trials[tuning.best].settings ?? forest };
  }

  /** Without genes, all that can be said of a sample is how common each class was in training. */
  predict({ bins, training, forest }: Preparation, genes: number[], split: number, onProgress: Progress): DenseMatrix {
    const { groups, training: plan } = this.plan;
    const { test } = plan.evaluation.splits[split];
    if (genes.length === 0) {
      const shareOf = (group: number): number =>
        training.filter((column) => groups.groupOf[column] === group).length / training.length;
      return matrixFromRows(test.map(() => indexes(groups.levels.length).map(shareOf)));
    }
    const options = { settings: forest, seed: deriveSeed(plan.seed, 'forest', split), onProgress };
    return predictProbabilities(trainForest(bins, this.data(genes, training), options), bins, test);
  }

  private data(genes: number[], samples: number[]): Parameters<typeof tuneForest>[1] {
    const { groupOf, subjectOf, levels } = this.plan.groups;
    return { genes, samples, classOf: groupOf, subjectOf, classCount: levels.length };
  }
}

/**
 * Grows a forest on each subset in each split and predicts the samples held out. Whatever looks at values across
 * samples (merging, filters, scaling, selection, bins, tuning) is done again for every split, on its training samples.
 */
export async function evaluateSubsets(
  store: Store,
  plan: ForestsPlan,
  chooseGenes: ChooseGenes,
  progress: Progress,
): Promise<Evaluated> {
  const { evaluation, tuningTrials } = plan.training;
  const columnCount = plan.matrix.samples.length;
  const evaluator = new Evaluator(await MatrixSource.load(store, plan.matrix), plan, chooseGenes);
  const inFolds = evaluation.method === 'CROSS_VALIDATION';
  const preparing = tuningTrials > 0 ? 0.9 : 0.3;
  const start = inFolds ? preparing / (evaluation.splits.length + 1) : preparing;
  const reported = await evaluator.prepare(
    reportedColumns(columnCount, evaluation),
    false,
    startPart(progress, 0, start),
  );

  const splits: SplitOutcome[] = [];
  const width = (1 - start) / evaluation.splits.length;
  for (const [split, { test }] of evaluation.splits.entries()) {
    const step = inFolds ? `Fold ${split + 1} of ${evaluation.splits.length}` : 'Growing forests';
    const own = startPart(progress, start + split * width, start + (split + 1) * width, step);
    const prepared = inFolds
      ? await evaluator.prepare(trainingColumns(columnCount, test), true, startPart(own, 0, preparing))
      : reported;
    const growing = startPart(own, inFolds ? preparing : 0, 1);
    const predictions = prepared.subsets.map((genes, index, { length }) => {
      if (reported.subsets[index].length === 0) return null;
      const probabilities = evaluator.predict(
        prepared,
        genes,
        split,
        startPart(growing, index / length, (index + 1) / length),
      );
      return { probabilities, hadGenes: genes.length > 0 };
    });
    splits.push({ predictions, tuning: inFolds ? prepared.tuning : null });
  }
  return { reported, splits };
}
