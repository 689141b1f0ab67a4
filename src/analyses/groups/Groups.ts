import { compareText, indexes, indexOfEach, pick } from '../../base/collections.js';
import type { AttributeContent } from '../../catalog/samples/describeAttribute.js';
import type { AttributeKind } from '../../generated/prisma/client.js';

export interface Covariate {
  name: string;
  kind: AttributeKind;
  /** By column: the quantity if it is numeric, else the number of its level. */
  values: number[];
  /** Those numbers as R's `factor` would order their levels. */
  order?: number[];
}

/** What is asked instead of whether the groups differ. */
export type Question =
  | { kind: 'WEIGHTS'; weights: number[] }
  | { kind: 'INTERACTION'; attribute: string; levels: string[]; levelOf: number[] }
  | { kind: 'TREND'; degrees: number };

/** How a matrix's columns fall into groups and subjects. */
export interface Groups {
  attribute: string;
  /** The reference first. */
  levels: string[];
  subject: string | null;
  groupOf: number[];
  /** A sample without a subject has a number of its own. */
  subjectOf: number[];
  covariates: Covariate[];
  /** The values are counts, so a test adds up a subject's samples where it would otherwise average them. */
  summed?: boolean;
  /** The subjects' numbers as R's `factor` would order their names. */
  subjectOrder?: number[];
  question?: Question;
  /** The size that a log2 fold change is tested against, if not 0. */
  threshold?: number;
}

/** How many coefficients the question has. One has a sign, and is the fold change. */
export function coefficientCount({ levels, question }: Groups): number {
  if (question?.kind === 'INTERACTION') return (levels.length - 1) * (question.levels.length - 1);
  if (question?.kind === 'TREND') return question.degrees;
  return question ? 1 : levels.length - 1;
}

export const isSigned = (groups: Groups): boolean => coefficientCount(groups) === 1;

/** By column, the number of its group, or in an interaction of its pair of levels. */
export function cellsOf({ groupOf, question }: Groups): number[] {
  if (question?.kind !== 'INTERACTION') return groupOf;
  return groupOf.map((group, column) => group * question.levels.length + question.levelOf[column]);
}

const MOST_TREND_MEDIANS = 50;

/** The levels for which each gene gets a median. Along a trend, every sample may have its own. */
export function medianLevels({ levels, question }: Groups): string[] {
  return question?.kind === 'TREND' && levels.length > MOST_TREND_MEDIANS ? [] : levels;
}

/** The indexes of these names by value if all are numbers, else by the alphabet. */
export function factorOrder(names: readonly (string | number)[]): number[] {
  const areNumbers = names.every((name) => !Number.isNaN(Number(name)));
  return indexes(names.length).sort((a, b) =>
    areNumbers ? Number(names[a]) - Number(names[b]) : compareText(String(names[a]), String(names[b])),
  );
}

/** An attribute over samples that all have a value for it. */
export function toCovariate({ name, kind, levels, values }: AttributeContent, samples: readonly number[]): Covariate {
  const numberOf = indexOfEach<string | null>(levels);
  const ofSamples = pick(values, samples);
  if (kind === 'NUMERIC') return { name, kind, values: ofSamples.map(Number) };
  return { name, kind, values: ofSamples.map((value) => numberOf.get(value)!), order: factorOrder(levels) };
}

/** The same groups over some of the columns. */
export function restrictGroups(groups: Groups, columns: readonly number[]): Groups {
  const { question } = groups;
  return {
    ...groups,
    ...(question?.kind === 'INTERACTION' && { question: { ...question, levelOf: pick(question.levelOf, columns) } }),
    groupOf: pick(groups.groupOf, columns),
    subjectOf: pick(groups.subjectOf, columns),
    covariates: groups.covariates.map((covariate) => ({ ...covariate, values: pick(covariate.values, columns) })),
  };
}

export interface GroupSize {
  name: string;
  sampleCount: number;
  subjectCount: number;
}

export function groupSizes({ levels, groupOf, subjectOf }: Groups): GroupSize[] {
  const subjects = indexes(levels.length).map((): number[] => []);
  groupOf.forEach((group, column) => subjects[group].push(subjectOf[column]));
  return levels.map((name, group) => ({
    name,
    sampleCount: subjects[group].length,
    subjectCount: new Set(subjects[group]).size,
  }));
}
