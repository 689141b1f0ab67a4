import { sum } from '../../base/collections.js';
import type { Design } from '../classification/partitionSubjects.js';
import { stratifiedFolds } from '../classification/stratifiedFolds.js';
import type { BinnedGenes } from '../forest/BinnedGenes.js';
import type { TrainingData } from '../forest/Forest.js';
import type { ForestSettings } from '../forest/ForestSettings.js';
import { deriveSeed } from '../Random.js';
import type { Elimination, EliminationInput } from './eliminateGenes.js';

const FOLDS = 5;
const USUAL_SIZES = [2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192];
/** A first forest uses few of thousands of genes, so it is trusted only to cut them down to this many. */
const SHORTLIST = 256;

export interface PanelOptions {
  settings: ForestSettings;
  seed: number;
  maxGenes: number;
  /** Runs `eliminateGenes` on each input, on any threads. */
  eliminate: (inputs: EliminationInput[]) => Promise<Elimination[]>;
}

export interface PanelChoice {
  /** The panel is the first `size` of these genes. */
  order: number[];
  size: number;
  /** For each size that a panel could have, ascending: the accuracy in folds of the training samples. */
  curve: { size: number; accuracy: number }[];
  /** The best such accuracy, that of all genes included, less its standard error. */
  target: number;
  /** The order that each of those folds gave. */
  foldOrders: number[][];
}

/** The sizes that a panel of these genes may have, ascending. */
export function panelSizes(geneCount: number, maxGenes: number): number[] {
  const largest = Math.min(geneCount, maxGenes);
  return [...USUAL_SIZES.filter((size) => size < largest), largest];
}

/**
 * The fewest genes whose accuracy is within one standard error of the best (Breiman et al. 1984), or failing that the
 * most accurate size. The elimination is repeated in each fold, since genes flatter the samples that chose them.
 */
export async function choosePanel(
  bins: BinnedGenes,
  data: TrainingData & Design,
  { settings, seed, maxGenes, eliminate }: PanelOptions,
): Promise<PanelChoice> {
  const { genes, samples, subjectOf } = data;
  const allowed = panelSizes(genes.length, maxGenes);
  const sizes = [...new Set([genes.length, Math.min(genes.length, SHORTLIST), ...allowed.toReversed()])];
  const folds = stratifiedFolds(data, samples, { folds: FOLDS, seed: deriveSeed(seed, 'panel') });
  const [whole, ...ofFolds] = await eliminate(
    [[], ...folds].map((test: number[], index) => {
      const heldOut = new Set(test);
      const training = { ...data, samples: samples.filter((sample) => !heldOut.has(sample)) };
      return { bins, data: training, settings, seed: deriveSeed(seed, 'panel', index), sizes, test };
    }),
  );

  const accuracyAt = (size: number): number =>
    sum(ofFolds.map(({ hits }) => hits[sizes.indexOf(size)])) / samples.length;
  const curve = allowed.map((size) => ({ size, accuracy: accuracyAt(size) }));
  const bestAllowed = Math.max(...curve.map(({ accuracy }) => accuracy));
  const best = Math.max(bestAllowed, accuracyAt(genes.length));
  const subjects = new Set(samples.map((sample) => subjectOf[sample])).size;
  const target = best - Math.sqrt((best * (1 - best)) / subjects);
  const leading = ({ order }: Elimination): number[] => order.slice(0, maxGenes);
  return {
    order: leading(whole),
    size: curve.find(({ accuracy }) => accuracy >= Math.min(target, bestAllowed))!.size,
    curve,
    target,
    foldOrders: ofFolds.map(leading),
  };
}
