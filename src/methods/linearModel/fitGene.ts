import { BlockedBasis } from './BlockedBasis.js';
import type { DesignMatrix } from './designMatrix.js';

/** Residuals below this share of the values' own length are rounding. */
const PERFECT_FIT = 1e-12;
const NO_SHARE = 1e-7;

export interface GeneFit {
  /** The values present. */
  sampleCount: number;
  mean: number;
  /** 0 without residual degrees of freedom. */
  residualVariance: number;
  residualDf: number;
  /** Of the tested columns; null where missing values leave one unknown. */
  coefficients: (number | null)[];
  /** The coefficients' standard errors at a residual variance of 1. */
  unscaledErrors: (number | null)[];
  /** The sum of squares that the groups explain beyond the covariates. */
  groupSquares: number;
  /** 0 when no two groups can be compared; the gene then only informs the prior. */
  groupDf: number;
}

/** The group columns for one pattern of weights, on the basis vectors that they add to the covariates'. */
interface GroupSpace {
  firstVector: number;
  /** The coordinates of each group column. */
  columns: number[][];
  /** For each coefficient, the weights that give it from a gene's coordinates. */
  estimators: (number[] | null)[];
  unscaledErrors: (number | null)[];
}

export interface FitOptions {
  /** The precision of each observation; equal by default. */
  weights?: Float64Array;
  /** Gets what the model leaves of each value, times the root of its weight. */
  residuals?: Float64Array;
}

/** A gene gives null when its values say nothing about either the groups or the variance. */
export type GeneFitter = (values: Float64Array, options?: FitOptions) => GeneFit | null;

/** Least squares for one gene after another, each on the observations where it is not NaN. */
export function createGeneFitter({ blockOf, blockCount, adjustments, tested: groups }: DesignMatrix): GeneFitter {
  const completeBasis = new BlockedBasis(blockOf, blockCount, adjustments.length + groups.length);
  const ownBasis = new BlockedBasis(blockOf, blockCount, adjustments.length + groups.length);
  const completeSpace = spanGroups(completeBasis, adjustments, groups);

  return (values, options) => {
    let sampleCount = 0;
    let sum = 0;
    for (let row = 0; row < values.length; row++) {
      if (Number.isNaN(values[row])) continue;
      sampleCount++;
      sum += values[row];
    }
    const isComplete = sampleCount === values.length && !options?.weights;
    if (!isComplete) ownBasis.reset(values, options?.weights);
    const basis = isComplete ? completeBasis : ownBasis;
    const space = isComplete ? completeSpace : spanGroups(basis, adjustments, groups);
    const { residualDf } = basis;
    const groupDf = basis.size - space.firstVector;
    if (groupDf === 0 && residualDf === 0) return null;

    const residualSquares = basis.project(values);
    options?.residuals?.set(basis.residual);
    const isPerfect = residualDf === 0 || residualSquares <= PERFECT_FIT ** 2 * basis.squares;
    const coordinates = lastCoordinates(basis, space.firstVector, groupDf);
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

/** A plain array, which costs far less to make than a typed one. */
function lastCoordinates({ coordinates }: BlockedBasis, first: number, count: number): number[] {
  const copy: number[] = [];
  for (let index = 0; index < count; index++) copy.push(coordinates[first + index]);
  return copy;
}

function spanGroups(basis: BlockedBasis, adjustments: Float64Array[], groups: Float64Array[]): GroupSpace {
  for (const column of adjustments) basis.add(column);
  const firstVector = basis.size;
  const [columns, independent, redundant]: number[][][] = [[], [], []];
  for (const group of groups) {
    const list = basis.add(group) ? independent : redundant;
    columns.push(lastCoordinates(basis, firstVector, groups.length));
    list.push(columns[columns.length - 1]);
  }
  // A coefficient is estimable unless a redundant column has a share in it.
  const estimators = columns.map((column) => {
    const weights = independent.includes(column) ? inverseRow(independent, independent.indexOf(column)) : null;
    return weights && redundant.every((other) => Math.abs(dot(weights, other)) < NO_SHARE) ? weights : null;
  });
  const unscaledErrors = estimators.map((weights) => weights && Math.sqrt(dot(weights, weights)));
  return { firstVector, columns, estimators, unscaledErrors };
}

/** A row of the inverse of an upper triangular matrix, by substitution. */
function inverseRow(columns: number[][], row: number): number[] {
  const inverse: number[] = [];
  for (let index = 0; index < columns.length; index++)
    inverse.push((Number(index === row) - dot(inverse, columns[index])) / columns[index][index]);
  return inverse;
}

/** Over the length of the first. The basis has its own for typed arrays, since one loop for both kinds is slow. */
function dot(first: number[], second: number[]): number {
  let sum = 0;
  for (let index = 0; index < first.length; index++) sum += first[index] * second[index];
  return sum;
}

/**
 * limma's F for a gene with weights or missing values joins the gene's own t-statistics by the correlations that they would have
 * in the complete, unweighted design. That only approximates the exact F, but it is the number that users compare with.
 */
function squaresAsIfComplete(coefficients: number[], observed: GroupSpace, complete: GroupSpace): number {
  const coordinates = coefficients.map(() => 0);
  complete.columns.forEach((column, group) => {
    const rescaled = (coefficients[group] * complete.unscaledErrors[group]!) / observed.unscaledErrors[group]!;
    for (let index = 0; index < column.length; index++) coordinates[index] += rescaled * column[index];
  });
  return dot(coordinates, coordinates);
}
