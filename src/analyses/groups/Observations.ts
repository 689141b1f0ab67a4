import { groupBy, indexes, pick, sum } from '../../base/collections.js';
import type { SubjectUse } from '../../generated/graphql.js';
import { designMatrix, type DesignMatrix } from '../../methods/linearModel/designMatrix.js';
import { moments } from '../../methods/statistics/moments.js';
import { cellsOf, type Covariate, type Groups } from './Groups.js';
import { questionColumns } from './questionColumns.js';

type Term = { values: number[] } | { levelOf: number[]; order?: number[] };

/** A model's columns are held whole, and each costs a pass over all those before it. */
export const LARGEST_MODEL = { columns: 1000, cells: 10_000_000 };

export function subjectUseOf(groups: Groups): SubjectUse {
  const [groupOf, { subjectOf }] = [cellsOf(groups), groups];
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
  /** The first column of each. */
  readonly leaders: number[];
  readonly groupOf: number[];
  readonly subjectOf: number[];
  readonly subjectUse: SubjectUse;

  constructor(private readonly groups: Groups) {
    const { groupOf, subjectOf, covariates, summed } = groups;
    this.subjectUse = subjectUseOf(groups);
    const isPaired = this.subjectUse === 'COVARIATE';
    // Between subjects the model has no term for the subject, whose several sums would then pass for independent.
    const factors = summed && isPaired ? covariates.filter(({ kind }) => kind !== 'NUMERIC') : [];
    const labellings = [subjectOf, cellsOf(groups), ...factors.map(({ values }) => values)];
    const keyOf = (column: number): string => labellings.map((labels) => labels[column]).join();
    this.members = [...groupBy(indexes(groupOf.length), keyOf).values()];
    this.leaders = this.members.map(([column]) => column);
    this.groupOf = pick(groupOf, this.leaders);
    this.subjectOf = pick(subjectOf, this.leaders);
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
    const { question } = this.groups;
    const ofQuestion = question?.kind === 'TREND' ? question.degrees : new Set(cellsOf(this.groups)).size - 1;
    return ofQuestion + subjects + sum(covariates.map(levels)) - largest;
  }

  canFit(covariates?: readonly Covariate[]): boolean {
    const columns = this.modelColumns(covariates);
    return columns <= LARGEST_MODEL.columns && columns * this.members.length <= LARGEST_MODEL.cells;
  }

  /** The linear model of the question with these covariates, and the subject where groups lie within subjects. */
  linearModel(
    covariates: readonly Covariate[] = this.groups.covariates,
    { paired = this.subjectUse === 'COVARIATE' } = {},
  ): DesignMatrix {
    const { adjustments, tested } = questionColumns(this.groups, this.leaders);
    return designMatrix(tested, [
      ...this.covariateTerms(covariates, paired),
      ...adjustments.map((values) => ({ values })),
    ]);
  }

  /** The same model as R's `model.matrix` lays it out, redundant columns included. The tested ones come last. */
  wholeModel(): Float64Array[] {
    const { adjustments, tested } = questionColumns(this.groups, this.leaders);
    const covariates = this.covariateTerms(this.groups.covariates, this.subjectUse === 'COVARIATE').flatMap((term) => {
      if ('values' in term) return [Float64Array.from(term.values)];
      const present = new Set(term.levelOf);
      const levels = term.order?.filter((level) => present.has(level)) ?? [...present];
      return levels.slice(1).map((level) => Float64Array.from(term.levelOf, (other) => Number(other === level)));
    });
    return [new Float64Array(this.members.length).fill(1), ...covariates, ...adjustments, ...tested];
  }

  private covariateTerms(covariates: readonly Covariate[], paired: boolean): Term[] {
    const subject = { levelOf: this.subjectOf, order: this.groups.subjectOrder };
    return [...(paired ? [subject] : []), ...covariates.flatMap((covariate) => this.termsOf(covariate))];
  }

  private average(values: Float64Array): number[] {
    return this.members.map((columns) => moments(values, columns).mean);
  }

  private termsOf(covariate: Covariate): Term[] {
    const { kind, values, order } = covariate;
    if (kind === 'NUMERIC') return [{ values: this.average(Float64Array.from(values)) }];
    if (this.haveOneValueOf(covariate)) return [{ levelOf: pick(values, this.leaders), order }];
    // A mean over several batches carries each batch's effect in proportion.
    return [...new Set(values)].slice(1).map((level) => ({
      values: this.average(Float64Array.from(values, (value) => Number(value === level))),
    }));
  }
}
