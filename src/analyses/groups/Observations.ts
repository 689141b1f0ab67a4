import { groupBy, indexes, sum } from '../../base/collections.js';
import type { SubjectUse } from '../../generated/graphql.js';
import { type Covariate as Term, designMatrix, type DesignMatrix } from '../../methods/linearModel/designMatrix.js';
import { moments } from '../../methods/statistics/moments.js';
import type { Covariate, Groups } from './Groups.js';

/** A model's columns are held whole, and each costs a pass over all those before it. */
export const LARGEST_MODEL = { columns: 1000, cells: 10_000_000 };

export function subjectUseOf({ groupOf, subjectOf }: Groups): SubjectUse {
  const groupOfSubject: number[] = [];
  let use: SubjectUse = 'NONE';
  for (const [column, subject] of subjectOf.entries()) {
    if (subject in groupOfSubject) use = 'AVERAGED';
    if ((groupOfSubject[subject] ??= groupOf[column]) !== groupOf[column]) return 'COVARIATE';
  }
  return use;
}

/**
 * What a test counts as one measurement: the mean, or for counts the sum, of a subject's samples in one group. Further
 * samples of the same subject and group make it more exact, but are no further evidence that the groups differ.
 */
export class Observations {
  /** The columns behind each observation. */
  readonly members: number[][];
  readonly groupOf: number[];
  readonly subjectOf: number[];
  readonly subjectUse: SubjectUse;

  constructor(private readonly groups: Groups) {
    const { groupOf, subjectOf, covariates, summed } = groups;
    this.subjectUse = subjectUseOf(groups);
    const isPaired = this.subjectUse === 'COVARIATE';
    // Between subjects the model has no term for the subject, whose several sums would then pass for independent.
    const factors = summed && isPaired ? covariates.filter(({ kind }) => kind !== 'NUMERIC') : [];
    const labellings = [subjectOf, groupOf, ...factors.map(({ values }) => values)];
    const keyOf = (column: number): string => labellings.map((labels) => labels[column]).join();
    this.members = [...groupBy(indexes(groupOf.length), keyOf).values()];
    this.groupOf = this.members.map(([column]) => groupOf[column]);
    this.subjectOf = this.members.map(([column]) => subjectOf[column]);
  }

  /** Whether each observation has a single value of the covariate. */
  haveOneValueOf({ values }: Covariate): boolean {
    return this.members.every((columns) => columns.every((column) => values[column] === values[columns[0]]));
  }

  /** At most, in the linear model with these covariates. Its largest factor needs none. */
  modelColumns(covariates: readonly Covariate[] = this.groups.covariates): number {
    const levels = ({ kind, values }: Covariate): number => (kind === 'NUMERIC' ? 1 : new Set(values).size - 1);
    const subjects = this.subjectUse === 'COVARIATE' ? new Set(this.subjectOf).size - 1 : 0;
    const factors = covariates.filter((covariate) => covariate.kind !== 'NUMERIC' && this.haveOneValueOf(covariate));
    const largest = Math.max(subjects, ...factors.map(levels));
    return this.groups.levels.length - 1 + subjects + sum(covariates.map(levels)) - largest;
  }

  canFit(covariates?: readonly Covariate[]): boolean {
    const columns = this.modelColumns(covariates);
    return columns <= LARGEST_MODEL.columns && columns * this.members.length <= LARGEST_MODEL.cells;
  }

  /** The linear model of the groups with these covariates, and the subject where groups lie within subjects. */
  linearModel(
    covariates: readonly Covariate[] = this.groups.covariates,
    { paired = this.subjectUse === 'COVARIATE' } = {},
  ): DesignMatrix {
    return designMatrix({
      groupOf: this.groupOf,
      groupCount: this.groups.levels.length,
      covariates: [
        ...(paired ? [{ levelOf: this.subjectOf }] : []),
        ...covariates.flatMap((covariate) => this.termsOf(covariate)),
      ],
    });
  }

  private average(values: Float64Array): number[] {
    return this.members.map((columns) => moments(values, columns).mean);
  }

  private termsOf(covariate: Covariate): Term[] {
    const { kind, values } = covariate;
    if (kind === 'NUMERIC') return [{ values: this.average(Float64Array.from(values)) }];
    if (this.haveOneValueOf(covariate)) return [{ levelOf: this.members.map(([column]) => values[column]) }];
    // A mean over several batches carries each batch's effect in proportion.
    return [...new Set(values)].slice(1).map((level) => ({
      values: this.average(Float64Array.from(values, (value) => Number(value === level))),
    }));
  }
}
