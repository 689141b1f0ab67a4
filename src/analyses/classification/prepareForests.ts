import { startPart } from '../../base/Progress.js';
import type { Ledger } from '../../catalog/matrix/Ledger.js';
import type { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { Tuning } from '../../methods/classification/tuneForest.js';
import type { BinnedGenes } from '../../methods/forest/BinnedGenes.js';
import type { ForestSettings } from '../../methods/forest/ForestSettings.js';
import type { RunContext } from '../../runs/Analysis.js';
import type { ForestsPlan } from './ForestsPlan.js';
import { TrainingSet } from './TrainingSet.js';

/** Lists of a training set's rows. */
export interface GeneSubsets {
  /** A forest is grown on each. */
  subsets: number[][];
  /** For each subset, the random sets to compare it with. */
  randomSets: number[][][];
  tuneOn: number[];
}

/** Chooses genes, looking at the training samples only. */
export type ChooseGenes<Chosen extends GeneSubsets = GeneSubsets> = (
  set: TrainingSet,
  source: MatrixSource,
) => Promise<Chosen> | Chosen;

/** All that was learned from one set of training samples, short of the forests. */
export interface Preparation extends GeneSubsets {
  set: TrainingSet;
  ledger: Ledger;
  settings: ForestSettings;
  tuning: Tuning | null;
}

interface Preparing<Chosen extends GeneSubsets> {
  source: MatrixSource;
  columns: number[];
  chooseGenes: ChooseGenes<Chosen>;
  spareBins?: BinnedGenes;
}

/** Does whatever looks at values across samples (merging, filters, scaling, selection, bins, tuning) on these columns. */
export async function prepareForests<Chosen extends GeneSubsets>(
  { groups, training, onPairs }: ForestsPlan,
  { source, columns, chooseGenes, spareBins }: Preparing<Chosen>,
  { threads, progress }: RunContext,
): Promise<Preparation & Chosen> {
  const built = training.tuningTrials > 0 ? 0.1 : 1;
  const building = startPart(progress, 0, built, 'Building the matrix');
  const { set, ledger } = await TrainingSet[onPairs ? 'buildOnPairs' : 'build'](
    { threads, source, groups, spareBins },
    columns,
    building,
  );
  const genes = await chooseGenes(set, source);
  const tuning =
    training.tuningTrials > 0 && genes.tuneOn.length > 0
      ? await set.tune(genes.tuneOn, training, startPart(progress, built, 1, 'Tuning'))
      : null;
  return { ...genes, set, ledger, tuning, settings: tuning?.trials[tuning.best].settings ?? training.forest };
}
