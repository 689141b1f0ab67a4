import { indexes, indexOfEach, pick } from '../../base/collections.js';
import type { AttributeContent } from '../../catalog/samples/describeAttribute.js';
import type { AttributeKind } from '../../generated/prisma/client.js';

export interface Covariate {
  name: string;
  kind: AttributeKind;
  /** By column: the quantity if it is numeric, else the number of its level. */
  values: number[];
}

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
}

/** An attribute over samples that all have a value for it. */
export function toCovariate({ name, kind, levels, values }: AttributeContent, samples: readonly number[]): Covariate {
  const numberOf = indexOfEach<string | null>(levels);
  const ofSamples = pick(values, samples);
  return { name, kind, values: ofSamples.map((value) => (kind === 'NUMERIC' ? Number(value) : numberOf.get(value)!)) };
}

/** The same groups over some of the columns. */
export function restrictGroups(groups: Groups, columns: readonly number[]): Groups {
  return {
    ...groups,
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
