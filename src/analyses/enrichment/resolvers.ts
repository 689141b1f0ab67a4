import { requireRange } from '../../base/requireInput.js';
import type { Resolvers } from '../../generated/graphql.js';
import { rises } from '../../methods/shifts/testShifts.js';
import { oddsRatio } from '../../methods/statistics/oddsRatio.js';
import { twoSidedTail } from '../../methods/statistics/tails.js';
import type { Result } from '../../resolving/Context.js';
import { positionedId, pValue } from '../../resolving/fields.js';
import { sql, type Sql } from '../../store/pagedList.js';
import { setRows } from '../common/geneSets.js';
import { acrossRuns, pagesOf, SAME_TERM } from '../common/ResultTable.js';
import type { DifferentialExpressionSummary } from '../differentialExpression/DifferentialExpressionSummary.js';
import { SELECTED_SET } from './enrichment.js';
import type { EnrichmentSummary } from './EnrichmentSummary.js';
import { rankedMembers } from './rankedMembers.js';
import { type ListedTermTest, representedList, SET_TESTS, TERM_TESTS, testedGeneList } from './tables.js';

export type EnrichmentModel = Result<EnrichmentSummary>;
export type GeneSetTestModel = ListedTermTest;
export type ShiftModel = ListedTermTest;
export type TermTestModel = ListedTermTest;
export type SetTestModel = ListedTermTest;

const ofAnalysis = (name: string): Sql => sql`(SELECT analysis FROM "Run" WHERE id = t."runId") = ${name}`;

export const resolvers: Resolvers = {
  Enrichment: {
    findings: ({ findings = [] }) => findings,
    hasShifts: ({ shifts }) => !!shifts,
    terms: pagesOf(TERM_TESTS),
    sets: pagesOf(SET_TESTS),
    selectedGenes: ({ runId }, args, context) => setRows({ runId, position: SELECTED_SET }, args, context),
    differentialExpression: ({ testsRunId }, _, context) =>
      testsRunId === null ? null : context.summary<DifferentialExpressionSummary>(testsRunId),
  },
  Term: {
    tests: acrossRuns(
      { ...TERM_TESTS, filters: { ...TERM_TESTS.filters, analysis: ofAnalysis } },
      { where: sql`t."termId" = ${SAME_TERM}` },
    ),
  },
  GeneSetTest: {
    id: positionedId('test'),
    shift: (test) => (test.competitiveZ === null ? null : test),
    oddsRatio: ({ universeSize, universeSelected, annotatedCount, selectedCount }) =>
      oddsRatio({
        universeSize,
        selectedCount: universeSelected,
        termSize: annotatedCount,
        termSelected: selectedCount,
      }),
    genes: ({ runId, position }, args, context) => context.connection(testedGeneList, { runId, position }, args),
  },
  Shift: {
    up: rises,
    size: ({ shiftSize }) => shiftSize!,
    selfContained: ({ selfContainedZ: z, selfContainedAdjusted }) =>
      z === null ? null : pValue(twoSidedTail(z), selfContainedAdjusted),
    competitive: ({ competitiveZ, competitiveAdjusted }) => pValue(twoSidedTail(competitiveZ!), competitiveAdjusted),
    significant: ({ shifted }) => shifted,
    representative: ({ shiftRepresentative: id }, _, { batches }) => (id === null ? null : batches.row('Term', { id })),
    leadingGenes: ({ leading }, { first }, { batches }) =>
      leading.slice(0, requireRange('first', first, 0, 100)).map((id) => batches.row('Gene', { id })),
    members: rankedMembers,
  },
  TermTest: {
    representative: ({ representative: id }, _, { batches }) => (id === null ? null : batches.row('Term', { id })),
    represents: ({ runId, position }, _, context) => context.whole(representedList, { runId, position }),
  },
};
