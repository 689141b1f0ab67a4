import { groupBy, indexes } from '../../base/collections.js';
import type { GroupTest } from '../../generated/graphql.js';
import type { DesignMatrix } from '../../methods/linearModel/designMatrix.js';
import type { Groups } from '../groups/Groups.js';
import type { Observations } from '../groups/Observations.js';

/** A comparison of observations, as plain data for the threads. */
export interface TestDesign {
  groupOf: number[];
  /** The observations of each group. */
  members: number[][];
  /** Null for a rank test. */
  model: DesignMatrix | null;
  /** Of two groups within subjects: the same without the subjects, whose residuals are the spread within a group. */
  unpairedModel: DesignMatrix | null;
}

export function testDesign({ levels, covariates }: Groups, observations: Observations, test: GroupTest): TestDesign {
  const { groupOf, subjectUse } = observations;
  const byGroup = groupBy(indexes(groupOf.length), (observation) => groupOf[observation]);
  const isPair = subjectUse === 'COVARIATE' && levels.length === 2;
  return {
    groupOf,
    members: levels.map((_, group) => byGroup.get(group) ?? []),
    model: test === 'MODERATED' ? observations.linearModel() : null,
    unpairedModel: isPair ? observations.linearModel(covariates, { paired: false }) : null,
  };
}
