import { createMatrix, type DenseMatrix } from '../DenseMatrix.js';
import { BlockedBasis } from './BlockedBasis.js';

/** A factor or a numeric attribute, with a value for every observation. */
export type Covariate = { levelOf: ArrayLike<number> } | { values: ArrayLike<number> };

export interface StudyDesign {
  /** Group 0 is the reference. */
  groupOf: ArrayLike<number>;
  groupCount: number;
  covariates: readonly Covariate[];
}

export interface DesignMatrix {
  /** Observations × coefficients: the blocks, the other covariates without their redundant columns, the groups. */
  matrix: DenseMatrix;
  /** The column of each group but the reference; its coefficient is that group minus the reference. */
  groupColumns: number[];
  /** Whether some difference between groups cannot be estimated, given the covariates. */
  confounded: boolean;
  residualDf: number;
  /** The factor with the most levels. Its indicators are the first columns and stand in for the intercept. */
  blockOf: Int32Array;
  blockCount: number;
}

/** The model matrix of `~ covariates + group`, with each group contrasted against the reference. */
export function designMatrix(design: StudyDesign): DesignMatrix {
  const rows = design.groupOf.length;
  const factors = design.covariates
    .flatMap((covariate) => ('levelOf' in covariate ? [toFactor(covariate.levelOf)] : []))
    .sort((first, second) => second.count - first.count);
  const { codes: blockOf, count: blockCount } = factors.shift() ?? toFactor(new Int32Array(rows));
  const covariateColumns = [
    ...factors.flatMap(({ codes, count }) => indicators(codes, count).slice(1)),
    ...design.covariates.flatMap((covariate) => ('values' in covariate ? [withoutOffset(covariate.values)] : [])),
  ];
  const groupIndicators = indicators(design.groupOf, design.groupCount).slice(1);

  const basis = new BlockedBasis(blockOf, blockCount, covariateColumns.length + groupIndicators.length);
  const adjustments = [...indicators(blockOf, blockCount), ...covariateColumns.filter((column) => basis.add(column))];
  const estimableCount = groupIndicators.filter((column) => basis.add(column)).length;

  const matrix = createMatrix(rows, adjustments.length + groupIndicators.length);
  [...adjustments, ...groupIndicators].forEach((values, column) => {
    for (let row = 0; row < rows; row++) matrix.values[row * matrix.columns + column] = values[row];
  });
  return {
    matrix,
    groupColumns: groupIndicators.map((_, index) => adjustments.length + index),
    confounded: estimableCount < groupIndicators.length,
    residualDf: basis.residualDf,
    blockOf,
    blockCount,
  };
}

/** Renumbers the levels that occur from 0. */
function toFactor(levelOf: ArrayLike<number>): { codes: Int32Array; count: number } {
  const codeOf = new Map([...new Set(Array.from(levelOf))].map((level, code) => [level, code]));
  return { codes: Int32Array.from(levelOf, (level) => codeOf.get(level)!), count: codeOf.size };
}

function indicators(codes: ArrayLike<number>, count: number): Float64Array[] {
  const columns = Array.from({ length: count }, () => new Float64Array(codes.length));
  for (let row = 0; row < codes.length; row++) columns[codes[row]][row] = 1;
  return columns;
}

/** Beside a large offset, such as that of dates written 20240101, real differences would pass for rounding. */
function withoutOffset(values: ArrayLike<number>): Float64Array {
  return Float64Array.from(values, (value) => value - values[0]);
}
