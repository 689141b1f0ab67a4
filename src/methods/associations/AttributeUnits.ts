import { groupBy, indexes, sum } from '../../base/collections.js';

/** An attribute of a matrix's columns. */
export interface ColumnAttribute {
  /** Each column's level, numbered in the levels' order; −1 where it has none. */
  readonly levelOf: readonly number[];
  /** Whether the order of its levels means something. */
  readonly isOrdered: boolean;
}

/**
 * What can be shuffled when an attribute is tested on some columns. If it belongs to subjects, each subject is one unit.
 * If it changes within most subjects, the units are a subject's columns at one level, and are shuffled within it.
 */
export class AttributeUnits {
  /** Each unit's places among the columns. */
  private readonly places: number[][];
  readonly levels: number[];
  readonly strata: number[][];

  constructor({ levelOf }: ColumnAttribute, subjectOf: readonly number[], columns: readonly number[]) {
    const known = indexes(columns.length).filter((place) => levelOf[columns[place]] >= 0);
    const subjects = [...groupBy(known, (place) => subjectOf[columns[place]]).values()].map((own) =>
      own.length === 1 ? [own] : [...groupBy(own, (place) => levelOf[columns[place]]).values()],
    );
    const changing = subjects.filter((units) => units.length > 1);
    const strata =
      2 * changing.length > subjects.length ? changing : [subjects.filter(({ length }) => length === 1).flat()];
    this.places = strata.flat();
    this.levels = this.places.map(([place]) => levelOf[columns[place]]);
    let next = 0;
    this.strata = strata.map((units) => units.map(() => next++));
  }

  /** Each unit's mean of values that are given by place among the columns. */
  means(values: ArrayLike<number>): number[] {
    return this.places.map((own) => sum(own.map((place) => values[place])) / own.length);
  }
}
