import { groupBy, indexes, pick } from '../../collections.js';
import type { SubjectUse } from '../../generated/graphql.js';
import { type Covariate as Term, type DesignMatrix, designMatrix } from '../../methods/linearModel/designMatrix.js';
import { moments } from '../../methods/statistics/moments.js';
import type { Covariate, Groups } from './Groups.js';

/**
 * What a test counts as one measurement: the mean of a subject's samples in one group. Further samples of the same
 * subject and group make it more exact, but are no further evidence that the groups differ.
 */
export class Observations {
  /** The columns behind each observation. */
  readonly members: number[][];
  readonly groupOf: number[];
  readonly subjectOf: number[];
  readonly subjectUse: SubjectUse;

  constructor(private readonly groups: Groups) {
    const { groupOf, subjectOf } = groups;
    this.members = [
      ...groupBy(indexes(groupOf.length), (column) => `${subjectOf[column]} ${groupOf[column]}`).values(),
    ];
    this.groupOf = this.members.map(([column]) => groupOf[column]);
    this.subjectOf = this.members.map(([column]) => subjectOf[column]);
    const isPaired = new Set(subjectOf).size < this.members.length;
    this.subjectUse = isPaired ? 'COVARIATE' : this.members.length < groupOf.length ? 'AVERAGED' : 'NONE';
  }

  /** One value for each observation, from one for each column. */
  average(values: Float64Array): Float64Array {
    if (this.members.length === values.length) return values;
    return new Float64Array(this.members.length).map(
      (_, observation) => moments(values, this.members[observation]).mean,
    );
  }

  /** Whether each observation has a single value of the covariate. */
  haveOneValueOf({ values }: Covariate): boolean {
    return this.members.every((columns) => new Set(pick(values, columns)).size === 1);
  }

  /** The linear model of the groups with these covariates, and the subject where groups lie within subjects. */
  linearModel(covariates: readonly Covariate[] = this.groups.covariates): DesignMatrix {
    return designMatrix({
      groupOf: this.groupOf,
      groupCount: this.groups.levels.length,
      covariates: [
        ...(this.subjectUse === 'COVARIATE' ? [{ levelOf: this.subjectOf }] : []),
        ...covariates.flatMap((covariate) => this.termsOf(covariate)),
      ],
    });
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
