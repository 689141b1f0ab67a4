import type { MatrixSize } from '../../catalog/matrix/matrixSize.js';
import type { ForestSettings } from '../../methods/forest/ForestSettings.js';
import type { Cost } from '../../runs/requireFeasible.js';
import type { TrainingPlan } from './ForestsPlan.js';
import { foldsOf } from './splits.js';

/** Of one tree, for each sample and each gene that a node tries. */
const SECONDS_PER_CELL = 1.2e-8;
const BYTES_PER_GENE = 1024;
/** In trees that try every gene: five folds of the middle of the tuning's ranges. */
const TREES_PER_TRIAL = 5 * 0.8 * 105 * 0.55;

/** Of one tree, for each sample whatever the genes. It outweighs the rest in a small subset of genes. */
const SECONDS_PER_SAMPLE = 1e-5;

/** Importance is measured on small forests: how many trees each has, how many there are, and the work that caps them. */
const IMPORTANCE_FORESTS = { trees: 25, fewest: 4, most: 256, seconds: 10 };

/** To grow one forest on so many samples × genes. */
export function growingSeconds(cells: number, { trees, maxFeatures }: ForestSettings): number {
  return SECONDS_PER_CELL * cells * trees * maxFeatures;
}

/** The forests that may measure importance: their settings, the most of them, and how long those would take. */
export function importanceBudget(
  { rows, columns }: Pick<MatrixSize, 'rows' | 'columns'>,
  scored: ForestSettings,
): { settings: ForestSettings; limit: number; seconds: number } {
  const { trees, fewest, most, seconds } = IMPORTANCE_FORESTS;
  const settings = { ...scored, trees };
  const each = growingSeconds(rows * columns, settings) + SECONDS_PER_SAMPLE * columns * trees;
  const limit = Math.max(fewest, Math.min(most, Math.floor(seconds / each)));
  return { settings, limit, seconds: limit * each };
}

/** When every fold tests the genes for itself. */
export function withTestsInFolds(forests: Cost, { evaluation }: TrainingPlan, tests: Cost): Cost {
  const { length } = foldsOf(evaluation);
  return {
    ...forests,
    bytes: forests.bytes + (length && tests.bytes),
    seconds: forests.seconds + length * tests.seconds,
  };
}

/** `forests` is how many of the matrix's size are grown in each split, a half-size one counting half. */
export function forestsCost(
  size: MatrixSize,
  { evaluation, forest, tuningTrials }: TrainingPlan,
  forests: number,
): Cost {
  const cells = size.rows * size.columns;
  const passes = evaluation.method === 'HOLDOUT' ? 1 : evaluation.splits.length + 1;
  const tuning = SECONDS_PER_CELL * cells * tuningTrials * TREES_PER_TRIAL;
  return {
    bytes: size.scanBytes + cells + BYTES_PER_GENE * size.rows,
    seconds:
      passes * (size.scanSeconds + forests * growingSeconds(cells, forest) + tuning) +
      importanceBudget(size, forest).seconds,
    advice: 'Use fewer genes (`topVariable`), trees, tuning trials, repeats or random sets, or `normalization: CPM`.',
  };
}
