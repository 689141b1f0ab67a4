import { usesTmm } from '../../catalog/matrix/MatrixPlan.js';
import { type MatrixSize, missingShare } from '../../catalog/matrix/matrixSize.js';
import type { Dataset } from '../../generated/prisma/client.js';
import type { Cost } from '../../runs/requireFeasible.js';
import { Observations } from '../groups/Observations.js';
import type { DifferentialExpressionPlan } from './DifferentialExpressionPlan.js';

const SECONDS_PER_VALUE = 1e-7;
const SECONDS_PER_PRODUCT = 2e-9;
/** The counts are held, and copied for TMM. */
const BYTES_PER_COUNT = 16;
/** Typical of the genes that pass the filter of counts, in any organism. */
const MOST_EXPRESSED = 30_000;

/** `size` is that of the matrix before any samples are summed, and without TMM. */
export function testsCost(
  { matrix, groups, choice }: DifferentialExpressionPlan,
  dataset: Dataset,
  size: MatrixSize,
): Cost {
  const observations = new Observations(groups);
  const count = observations.members.length;
  const columns = choice.test === 'MODERATED' ? observations.modelColumns() : 0;
  const isHeld = usesTmm(matrix);
  const rows = isHeld ? Math.min(dataset.rowCount, MOST_EXPRESSED) : size.rows;
  // A gene with weights or a missing value needs a decomposition of the model for itself.
  const ownFits = isHeld ? 1 : 1 - (1 - missingShare(dataset)) ** count;
  const products = count * columns + ownFits * (count + columns / 2) * columns ** 2;
  const passes = matrix.normalization === 'TWO_PASS_TMM' ? 2 : 1;
  return {
    bytes: isHeld ? BYTES_PER_COUNT * rows * count : 0,
    seconds:
      size.scanSeconds +
      passes * rows * (SECONDS_PER_VALUE * count * (isHeld ? 2 : 1) + SECONDS_PER_PRODUCT * products),
    advice: `Use fewer samples, groups or covariates${isHeld ? ', or `normalization: CPM`' : ''}.`,
  };
}
