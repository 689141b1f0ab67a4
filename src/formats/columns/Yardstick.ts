import { sum } from '../../base/collections.js';
import { sortedQuantile } from '../../methods/statistics/sortedQuantile.js';
import type { ColumnValues } from './ColumnValues.js';

/** How a column's values differ from those of the samples. */
export interface Difference {
  /** Completes "The column …". */
  finding: string;
  /** Whether not even a failed sample, or one of another group, would differ so. */
  isStark: boolean;
  /** Whether the difference is in which rows are high, as between tissues. */
  isOfOrder?: boolean;
}

/** The most columns that others are held against. */
const MOST_COLUMNS = 24;
/** With fewer rows, ranges and correlations are chance. */
const FEWEST_ROWS = 20;
/** Kinds of number tell sooner. */
const FEWEST_ROWS_FOR_KINDS = 12;
/** A kind of number is lacking, or peculiar to a column, if chance would do that more rarely than this. */
const BY_CHANCE = 1e-4;

const KINDS = {
  negative: { has: 'has negative values', lacks: 'has no negative values' },
  fractional: { has: 'has decimals', lacks: 'has only whole numbers' },
  beyondOne: { has: 'has values above 1', lacks: 'has only values from 0 to 1' },
};

function quantileOf(values: number[], share: number): number {
  return sortedQuantile(Float64Array.from(values).sort(), share);
}

function spacedEvenly(columns: readonly ColumnValues[]): ColumnValues[] {
  const step = Math.ceil(columns.length / MOST_COLUMNS);
  return columns.filter((_, position) => position % step === 0);
}

function differenceInKind(candidate: ColumnValues, samples: ColumnValues[]): Difference | undefined {
  const differences = (['fractional', 'negative', 'beyondOne'] as const).flatMap((kind): Difference[] => {
    const count = candidate.counts[kind];
    const share = count / candidate.nonZeroCount;
    const isPeculiar = sum(samples.map(({ counts }) => counts[kind])) === 0 && share >= 0.15;
    // A standardised sample of a group with low values is negative throughout.
    const isStark = !candidate.mayHaveFailed && (kind !== 'negative' || (count > 0 && share < 0.9));
    if (isPeculiar && (samples.length + 1) ** -count < BY_CHANCE) return [{ finding: KINDS[kind].has, isStark }];
    const leastShare = Math.min(...samples.map(({ counts, nonZeroCount }) => counts[kind] / (nonZeroCount + 1)));
    const isLacking = count === 0 && leastShare >= 0.15 && (1 - leastShare) ** candidate.nonZeroCount < BY_CHANCE;
    return isLacking ? [{ finding: KINDS[kind].lacks, isStark }] : [];
  });
  return differences.find(({ isStark }) => isStark) ?? differences[0];
}

function differenceInRange(candidate: ColumnValues, samples: ColumnValues[]): Difference | undefined {
  const { sorted, spread } = candidate;
  const spreads = samples.map((sample) => sample.spread);
  if (sorted[0] === sorted.at(-1) && Math.min(...spreads) > 0) {
    return { finding: 'has one value throughout', isStark: true };
  }
  const countsRows = ({ values }: ColumnValues): boolean => values.every((value, row) => value === values[0] + row);
  if (
    sorted.length >= FEWEST_ROWS &&
    countsRows(candidate) &&
    samples.every((sample) => candidate.correlationWith(sample) < 0.99)
  ) {
    return { finding: 'only numbers the rows', isStark: true };
  }
  if (sorted.length < FEWEST_ROWS || Math.min(...spreads) === 0) return undefined;
  const isApart =
    samples.every((sample) => candidate.quantile(0.25) > sample.quantile(0.75)) ||
    samples.every((sample) => candidate.quantile(0.75) < sample.quantile(0.25));
  if (!isApart && spread < 6 * Math.max(...spreads) && 6 * spread > Math.min(...spreads)) return undefined;
  const isFarAbove = samples.every((sample) => candidate.quantile(0.5) > 100 * Math.abs(sample.quantile(0.9)));
  return { finding: 'has values of another size', isStark: isFarAbove };
}

/** Columns that are taken to be samples, against which each column is held. A column is never held against itself. */
export class Yardstick {
  private readonly samples: ColumnValues[];
  /** Between each two of them. */
  private readonly correlations: number[][];

  constructor(samples: readonly ColumnValues[]) {
    this.samples = spacedEvenly(samples.filter(({ nonZeroCount }) => nonZeroCount > 0));
    this.correlations = this.samples.map((one) => this.samples.map((other) => one.correlationWith(other)));
  }

  /** The largest set of columns that are like one of them; of several, the set whose columns go together best. */
  static ofCommonest(columns: readonly ColumnValues[]): Yardstick {
    const some = spacedEvenly(columns.filter(({ nonZeroCount }) => nonZeroCount > 0));
    const sets = some.map((model) => {
      const alike = some.filter(
        (other) => other === model || !(differenceInKind(other, [model]) ?? differenceInRange(other, [model])),
      );
      return { alike, closeness: sum(alike.map((other) => other.correlationWith(model))) };
    });
    sets.sort((first, second) => second.alike.length - first.alike.length || second.closeness - first.closeness);
    return new Yardstick(sets[0]?.alike ?? []);
  }

  get columns(): readonly ColumnValues[] {
    return this.samples;
  }

  /** A column of zeros, such as the start of a time course of ratios, differs in no way that tells anything. */
  differenceOf(candidate: ColumnValues): Difference | undefined {
    const others = this.samples.filter((sample) => sample !== candidate);
    const fewestRows = others.length > 1 ? FEWEST_ROWS_FOR_KINDS : FEWEST_ROWS;
    if (others.length === 0 || candidate.nonZeroCount === 0 || candidate.sorted.length < fewestRows) return undefined;
    const differences = [
      differenceInKind(candidate, others),
      differenceInRange(candidate, others),
      this.differenceInOrder(candidate),
      this.differenceInShape(candidate, others),
    ];
    const found = differences.find((difference) => difference?.isStark) ?? differences.find(Boolean);
    return found && { ...found, isStark: found.isStark && others.length > 1 };
  }

  /** Whether it ranks the rows as the samples do. Genes differ far more than samples, so that is usual for a sample. */
  isFollowedBy(candidate: ColumnValues): boolean {
    return candidate.sorted.length >= FEWEST_ROWS && this.correlationOf(candidate) > 0.5;
  }

  /** Ratios and standardised values have lost the levels of their genes, and go together only within a group. */
  private areCentred(candidate: ColumnValues): boolean {
    return this.samples.some((sample) => sample !== candidate && sample.counts.negative > 0.25 * sample.sorted.length);
  }

  private correlationOf(candidate: ColumnValues): number {
    const others = this.samples.filter((sample) => sample !== candidate);
    const correlations = others.map((other) => candidate.correlationWith(other));
    return others.length > 0 ? quantileOf(correlations, 0.5) : 0;
  }

  private differenceInOrder(candidate: ColumnValues): Difference | undefined {
    const position = this.samples.indexOf(candidate);
    const between = this.correlations.flatMap((row, first) =>
      first === position ? [] : row.filter((_, second) => second < first && second !== position),
    );
    if (between.length === 0 || candidate.sorted.length < FEWEST_ROWS) return undefined;
    const [usual, found] = [quantileOf(between, 0.75), this.correlationOf(candidate)];
    if (usual < (this.areCentred(candidate) ? 0.85 : 0.6) || found > 0.5 * usual) return undefined;
    const isStark = (found < 0.3 * usual || (usual > 0.8 && candidate.sorted.length < 100)) && !candidate.mayHaveFailed;
    return { finding: 'does not rise and fall with the others', isStark, isOfOrder: true };
  }

  /** Where the order of the rows tells nothing, a sample's values are at least distributed as another's. */
  private differenceInShape(candidate: ColumnValues, others: ColumnValues[]): Difference | undefined {
    const { length } = candidate.sorted;
    const limit = Math.max(0.25, 2 * Math.sqrt(2 / length));
    if (length < FEWEST_ROWS || others.length < 2 || others.some((other) => candidate.distanceTo(other) < limit))
      return undefined;
    const isAsWide = others.some(({ spread }) => candidate.spread < 1.5 * spread && spread < 1.5 * candidate.spread);
    if (isAsWide && this.areCentred(candidate)) return undefined;
    const haveOneShape = others.every((one) =>
      others.some((other) => other !== one && one.distanceTo(other) < limit / 1.5),
    );
    if (!haveOneShape || others.some((other) => candidate.correlationWith(other) > 0.5)) return undefined;
    return { finding: 'has values of another distribution', isStark: false };
  }
}
