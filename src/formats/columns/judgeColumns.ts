import type { Column } from './Column.js';
import { hintsAtSummary, isShortStatistic, seriesOf, suggestsStatistic, titledLike } from './columnTitles.js';
import type { ColumnValues } from './ColumnValues.js';
import { findSummary, MOST_SEARCHED } from './findSummary.js';
import { type Difference, Yardstick } from './Yardstick.js';

/** Why a column of numbers is not taken for a sample. */
export interface Objection {
  column: Column;
  /** Completes "The column …". */
  finding: string;
  /** Whether it could be a sample all the same, so that the user has to say. */
  isDoubtful: boolean;
}

interface Evidence {
  /** The columns that a sheet names, which are samples whatever they look like. */
  inSheet: ReadonlySet<Column>;
  /** Whether the table has columns that are plainly the results of a test. */
  hasStatistics: boolean;
}

/** A sheet that lacks more columns than this may be of a part of the study, and so says little against the rest. */
const FEW_UNKNOWN = 3;

const columnsOf = (all: readonly ColumnValues[]): Column[] => all.map(({ column }) => column);

/**
 * A column is set aside when two of its title, its values and the sample sheet speak against it. When only its values
 * do, it is in doubt; unless it is titled like the samples and differs no more than a sample may.
 */
class ColumnJudge {
  /** The columns whose titles do not suggest a statistic. */
  private readonly plain: Column[];
  private readonly yardstick: Yardstick;
  private readonly isTitledLikeSamples: (column: Column) => boolean;
  private readonly areSamplesOneSeries: boolean;
  private readonly hasSheet: boolean;
  private readonly differences: Map<ColumnValues, Difference>;

  constructor(
    private readonly all: readonly ColumnValues[],
    private readonly evidence: Evidence,
  ) {
    const plain = all.filter(({ column }) => !suggestsStatistic(column));
    const described = all.filter(({ column }) => evidence.inSheet.has(column));
    this.plain = columnsOf(plain);
    this.hasSheet = described.length > 0;
    this.yardstick = this.hasSheet ? new Yardstick(described) : Yardstick.ofCommonest(plain.length > 0 ? plain : all);
    this.differences = new Map(
      this.unknown.flatMap((candidate) => {
        const difference = this.yardstick.differenceOf(candidate);
        return difference ? [[candidate, difference]] : [];
      }),
    );
    const samples = columnsOf(
      this.hasSheet ? described : plain.filter((candidate) => !this.differences.has(candidate)),
    );
    this.isTitledLikeSamples = titledLike(samples);
    this.areSamplesOneSeries = samples.filter(this.isTitledLikeSamples).length * 2 > samples.length;
  }

  judge(): Objection[] {
    const { all, unknown } = this;
    const apart = unknown.filter(({ column }) => !this.isTitledLikeSamples(column));
    const hinted = apart.filter(({ column }) => hintsAtSummary(column));
    const searched = new Set(all.length <= MOST_SEARCHED ? unknown : [...hinted, ...apart].slice(0, MOST_SEARCHED));
    return unknown.flatMap(
      (candidate) =>
        (searched.has(candidate) ? this.asSummary(candidate) : undefined) ??
        this.byValues(candidate) ??
        this.byTitle(candidate) ??
        [],
    );
  }

  private get unknown(): ColumnValues[] {
    return this.all.filter(({ column }) => !this.evidence.inSheet.has(column));
  }

  private isTitledAsStatistic(column: Column): boolean {
    return suggestsStatistic(column) && this.plain.length > 0;
  }

  private asSummary(candidate: ColumnValues): Objection | undefined {
    const { column } = candidate;
    const isTitledApart = this.areSamplesOneSeries && !this.isTitledLikeSamples(column);
    const summary = findSummary(candidate, { all: this.all, samples: this.yardstick.columns, isTitledApart });
    if (!summary) return undefined;
    const finding = summary === 'copy' ? 'repeats another column' : `is the ${summary} of other columns`;
    return { column, finding, isDoubtful: !this.hasSheet && !hintsAtSummary(column) };
  }

  private byValues(candidate: ColumnValues): Objection | undefined {
    const { column } = candidate;
    const difference = this.differences.get(candidate);
    if (!difference) return undefined;
    const { finding, isStark } = difference;
    const { hasStatistics } = this.evidence;
    const isKin = this.isTitledLikeSamples(column);
    const isStatistic =
      this.isTitledAsStatistic(column) && (hasStatistics || (!isKin && (isStark || this.areSamplesOneSeries)));
    const isOneOfFewUnknown = this.hasSheet && this.all.length - this.evidence.inSheet.size <= FEW_UNKNOWN;
    if (isStatistic || isOneOfFewUnknown || (this.hasSheet && !isKin)) return { column, finding, isDoubtful: false };
    if (isKin)
      return isStark && !this.isInOwnGroup(candidate) ? { column, finding, isDoubtful: !this.hasSheet } : undefined;
    return { column, finding, isDoubtful: !(isStark && hintsAtSummary(column) && this.plain.length > 0) };
  }

  /** The samples of a second tissue differ from those of the first, but not from each other. */
  private isInOwnGroup(candidate: ColumnValues): boolean {
    if (!this.differences.get(candidate)!.isOfOrder) return false;
    for (const other of this.differences.keys()) {
      if (
        other !== candidate &&
        seriesOf(other.column) === seriesOf(candidate.column) &&
        candidate.correlationWith(other) > 0.7
      )
        return true;
    }
    return false;
  }

  /** Values may show nothing, as when there are few rows, or when a statistic lies among log ratios. */
  private byTitle(candidate: ColumnValues): Objection | undefined {
    const { column } = candidate;
    const { hasStatistics } = this.evidence;
    if (candidate.sorted.length === 0 && this.areSamplesOneSeries && !this.isTitledLikeSamples(column)) {
      return { column, finding: 'has no values in its first rows', isDoubtful: false };
    }
    if (!suggestsStatistic(column)) return undefined;
    const objection = { column, finding: 'is titled as a statistic', isDoubtful: false };
    if (this.plain.length === 0) return hasStatistics ? objection : undefined;
    if (!isShortStatistic(column)) return objection;
    // "B" may be one of the samples A, B and C, or B cells.
    if (this.isTitledLikeSamples(column) || this.yardstick.isFollowedBy(candidate)) return undefined;
    return hasStatistics || this.hasSheet || this.areSamplesOneSeries ? objection : undefined;
  }
}

/** Finds the columns of numbers that are no samples, by their titles, their values and the sample sheet together. */
export function judgeColumns(all: readonly ColumnValues[], evidence: Evidence): Objection[] {
  return new ColumnJudge(all, evidence).judge();
}
