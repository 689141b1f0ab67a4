import { BlockedBasis } from './BlockedBasis.js';

/** A factor or a numeric attribute, with a value for every observation. */
export type Covariate = { levelOf: ArrayLike<number> } | { values: ArrayLike<number> };

/** A model's columns, each with a value for every observation. */
export interface DesignMatrix {
  /** Those of the covariates other than the blocks, without the redundant ones. */
  adjustments: Float64Array[];
  /** Those whose coefficients are tested, such as each group's difference from the reference. */
  tested: Float64Array[];
  /** Whether one of those coefficients cannot be estimated, given the covariates. */
  confounded: boolean;
  residualDf: number;
  /** The factor with the most levels. It stands in for the intercept, and needs no columns. */
  blockOf: Int32Array;
  blockCount: number;
}

/** The model matrix of `~ covariates + tested`. */
export function designMatrix(tested: Float64Array[], covariates: readonly Covariate[]): DesignMatrix {
  const rows = tested[0].length;
  const factors = covariates
    .flatMap((covariate) => ('levelOf' in covariate ? [toFactor(covariate.levelOf)] : []))
    .sort((first, second) => second.count - first.count);
  const { codes: blockOf, count: blockCount } = factors.shift() ?? toFactor(new Int32Array(rows));
  const covariateColumns = [
    ...factors.flatMap(({ codes, count }) => indicators(codes, count)),
    ...covariates.flatMap((covariate) => ('values' in covariate ? [withoutOffset(covariate.values)] : [])),
  ];

  const basis = new BlockedBasis(blockOf, blockCount, covariateColumns.length + tested.length);
  const adjustments = covariateColumns.filter((column) => basis.add(column));
  const confounded = tested.filter((column) => basis.add(column)).length < tested.length;
  return { adjustments, tested, confounded, residualDf: basis.residualDf, blockOf, blockCount };
}

/** Renumbers the levels that occur from 0. */
function toFactor(levelOf: ArrayLike<number>): { codes: Int32Array; count: number } {
  const codeOf = new Map([...new Set(Array.from(levelOf))].map((level, code) => [level, code]));
  return { codes: Int32Array.from(levelOf, (level) => codeOf.get(level)!), count: codeOf.size };
}

/** Of every level but the first. */
export function indicators(codes: ArrayLike<number>, count: number): Float64Array[] {
  const columns = Array.from({ length: count - 1 }, () => new Float64Array(codes.length));
  for (let row = 0; row < codes.length; row++) if (codes[row] > 0) columns[codes[row] - 1][row] = 1;
  return columns;
}

/** Beside a large offset, such as that of dates written 20240101, real differences would pass for rounding. */
function withoutOffset(values: ArrayLike<number>): Float64Array {
  return Float64Array.from(values, (value) => value - values[0]);
}
