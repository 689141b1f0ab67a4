import { BlockedBasis } from './BlockedBasis.js';

/** A factor or a numeric attribute, with a value for every observation. */
export type Covariate = { levelOf: ArrayLike<number> } | { values: ArrayLike<number> };

export interface StudyDesign {
  /** Group 0 is the reference. */
  groupOf: ArrayLike<number>;
  groupCount: number;
  covariates: readonly Covariate[];
}

/** A model's columns, each with a value for every observation. */
export interface DesignMatrix {
  /** Those of the covariates other than the blocks, without the redundant ones. */
  adjustments: Float64Array[];
  /** One for each group but the reference; its coefficient is that group minus the reference. */
  groups: Float64Array[];
  /** Whether some difference between groups cannot be estimated, given the covariates. */
  confounded: boolean;
  residualDf: number;
  /** The factor with the most levels. It stands in for the intercept, and needs no columns. */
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
    ...factors.flatMap(({ codes, count }) => indicators(codes, count)),
    ...design.covariates.flatMap((covariate) => ('values' in covariate ? [withoutOffset(covariate.values)] : [])),
  ];
  const groups = indicators(design.groupOf, design.groupCount);

  const basis = new BlockedBasis(blockOf, blockCount, covariateColumns.length + groups.length);
  const adjustments = covariateColumns.filter((column) => basis.add(column));
  const confounded = groups.filter((column) => basis.add(column)).length < groups.length;
  return { adjustments, groups, confounded, residualDf: basis.residualDf, blockOf, blockCount };
}

/** Renumbers the levels that occur from 0. */
function toFactor(levelOf: ArrayLike<number>): { codes: Int32Array; count: number } {
  const codeOf = new Map([...new Set(Array.from(levelOf))].map((level, code) => [level, code]));
  return { codes: Int32Array.from(levelOf, (level) => codeOf.get(level)!), count: codeOf.size };
}

/** Of every level but the first. */
function indicators(codes: ArrayLike<number>, count: number): Float64Array[] {
  const columns = Array.from({ length: count - 1 }, () => new Float64Array(codes.length));
  for (let row = 0; row < codes.length; row++) if (codes[row] > 0) columns[codes[row] - 1][row] = 1;
  return columns;
}

/** Beside a large offset, such as that of dates written 20240101, real differences would pass for rounding. */
function withoutOffset(values: ArrayLike<number>): Float64Array {
  return Float64Array.from(values, (value) => value - values[0]);
}
