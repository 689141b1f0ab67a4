import { Matrix, pseudoInverse } from 'ml-matrix';
import { BlockedBasis, dot } from './BlockedBasis.js';
import type { DesignMatrix } from './designMatrix.js';

/** Residuals below this share of the values' own length are rounding. */
const PERFECT_FIT = 1e-12;

export interface GeneFit {
  /** The values present. */
  sampleCount: number;
  mean: number;
  /** 0 without residual degrees of freedom. */
  residualVariance: number;
  residualDf: number;
  /** Each group but the reference, minus the reference; null where missing values leave that unknown. */
  coefficients: (number | null)[];
  /** The coefficients' standard errors at a residual variance of 1. */
  unscaledErrors: (number | null)[];
  /** The sum of squares that the groups explain beyond the covariates. */
  groupSquares: number;
  /** 0 when no two groups can be compared; the gene then only informs the prior. */
  groupDf: number;
}

/** The group columns for one pattern of missing values, on the basis vectors that they add to the covariates'. */
interface GroupSpace {
  firstVector: number;
  /** The coordinates of each group column. */
  columns: Float64Array[];
  /** For each coefficient, the weights that give it from a gene's coordinates. */
  estimators: (Float64Array | null)[];
  unscaledErrors: (number | null)[];
}

/**
 * Least squares for one gene after another, each on the observations where it is not NaN. A gene gives null when its
 * values say nothing about either the groups or the variance.
 */
export function createGeneFitter(design: DesignMatrix): (values: Float64Array) => GeneFit | null {
  const { matrix, blockOf, blockCount, groupColumns } = design;
  const covariates = Array.from({ length: matrix.columns - blockCount }, (_, index) =>
    Float64Array.from(blockOf, (_, row) => matrix.values[row * matrix.columns + blockCount + index]),
  );
  const completeBasis = new BlockedBasis(blockOf, blockCount, covariates.length);
  const partialBasis = new BlockedBasis(blockOf, blockCount, covariates.length);
  const groups = covariates.splice(covariates.length - groupColumns.length);
  const completeSpace = spanGroups(completeBasis, covariates, groups);

  return (values) => {
    let sampleCount = 0;
    let sum = 0;
    let squares = 0;
    for (let row = 0; row < values.length; row++) {
      if (Number.isNaN(values[row])) continue;
      sampleCount++;
      sum += values[row];
      squares += values[row] * values[row];
    }
    const isComplete = sampleCount === values.length;
    if (!isComplete) partialBasis.reset(values);
    const basis = isComplete ? completeBasis : partialBasis;
    const space = isComplete ? completeSpace : spanGroups(basis, covariates, groups);
    const { residualDf } = basis;
    const groupDf = basis.size - space.firstVector;
    if (groupDf === 0 && residualDf === 0) return null;

    const residualSquares = basis.project(values);
    const isPerfect = residualDf === 0 || residualSquares <= PERFECT_FIT ** 2 * squares;
    const coordinates = basis.coordinates.subarray(space.firstVector, basis.size);
    const coefficients = space.estimators.map((weights) => weights && dot(weights, coordinates));
    return {
      sampleCount,
      mean: sum / sampleCount,
      residualVariance: isPerfect ? 0 : residualSquares / residualDf,
      residualDf,
      coefficients,
      unscaledErrors: space.unscaledErrors,
      groupSquares:
        !isComplete && coefficients.every((coefficient) => coefficient !== null)
          ? squaresAsIfComplete(coefficients, space, completeSpace)
          : dot(coordinates, coordinates),
      groupDf,
    };
  };
}

function spanGroups(basis: BlockedBasis, covariates: Float64Array[], groups: Float64Array[]): GroupSpace {
  for (const column of covariates) basis.add(column);
  const firstVector = basis.size;
  const coordinates = groups.map((column) => {
    basis.add(column);
    return basis.coordinates.slice(firstVector);
  });
  const columns = coordinates.map((column) => column.subarray(0, basis.size - firstVector));
  const inverse = basis.size > firstVector ? pseudoInverse(new Matrix(columns).transpose()) : null;
  const estimators = columns.map((column, group) => {
    const weights = inverse && Float64Array.from(inverse.getRow(group));
    // A coefficient is estimable when its estimator recovers the whole of it.
    return weights && dot(weights, column) > 1 - 1e-9 ? weights : null;
  });
  const unscaledErrors = estimators.map((weights) => weights && Math.sqrt(dot(weights, weights)));
  return { firstVector, columns, estimators, unscaledErrors };
}

/**
 * limma's F for a gene with missing values joins the gene's own t-statistics by the correlations that they would have
 * in the complete design. That only approximates the exact F, but it is the number that users compare with.
 */
function squaresAsIfComplete(coefficients: number[], own: GroupSpace, complete: GroupSpace): number {
  const coordinates = new Float64Array(coefficients.length);
  complete.columns.forEach((column, group) => {
    const rescaled = (coefficients[group] * complete.unscaledErrors[group]!) / own.unscaledErrors[group]!;
    for (let index = 0; index < column.length; index++) coordinates[index] += rescaled * column[index];
  });
  return dot(coordinates, coordinates);
}
