import { groupBy, indexes, pick } from '../../base/collections.js';
import type { GroupTest } from '../../generated/graphql.js';
import { BlockedBasis } from '../../methods/linearModel/BlockedBasis.js';
import type { DesignMatrix } from '../../methods/linearModel/designMatrix.js';
import type { Splitting } from '../../methods/shifts/splitGene.js';
import { cellsOf, type Groups, isSigned, medianLevels } from '../groups/Groups.js';
import type { Observations } from '../groups/Observations.js';
import { questionColumns } from '../groups/questionColumns.js';

/** A comparison of observations, as plain data for the threads. */
export interface TestDesign {
  groupOf: number[];
  /** The observations of each group. */
  members: number[][];
  /** Whether a median is wanted for each group. */
  hasMedians: boolean;
  /** How many observations must express a gene of counts. */
  smallestGroup: number;
  /** Null for a rank test. */
  model: DesignMatrix | null;
  /** Of one coefficient within subjects: the same without the subjects, whose residuals are the spread within a group. */
  unpairedModel: DesignMatrix | null;
  /** Present if each gene's values are to be split into its effect and its noise. */
  splitting?: Splitting;
}

/** As edgeR's `filterByExpr` counts it. A trend has no groups, and takes the inverse of the largest leverage. */
function smallestGroup(groups: Groups, observations: Observations): number {
  const { leaders } = observations;
  if (groups.question?.kind !== 'TREND') {
    const cells = groupBy(pick(cellsOf(groups), leaders), (cell) => cell);
    return Math.min(...[...cells.values()].map(({ length }) => length));
  }
  const { tested } = questionColumns(groups, leaders);
  const basis = new BlockedBasis(new Int32Array(leaders.length), 1, tested.length);
  for (const column of tested) basis.add(column);
  return 1 / (1 / leaders.length + basis.largestLeverage());
}

export function testDesign(groups: Groups, observations: Observations, test: GroupTest): TestDesign {
  const { levels, covariates } = groups;
  const { groupOf, subjectUse } = observations;
  const byGroup = groupBy(indexes(groupOf.length), (observation) => groupOf[observation]);
  const isPair = subjectUse === 'COVARIATE' && isSigned(groups);
  return {
    groupOf,
    members: levels.map((_, group) => byGroup.get(group) ?? []),
    hasMedians: medianLevels(groups).length > 0,
    smallestGroup: smallestGroup(groups, observations),
    model: test === 'MODERATED' ? observations.linearModel() : null,
    unpairedModel: isPair ? observations.linearModel(covariates, { paired: false }) : null,
  };
}
