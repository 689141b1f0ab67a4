import type { Resolvers } from '../../generated/graphql.js';
import { oddsRatio } from '../../methods/statistics/oddsRatio.js';
import type { Result } from '../../resolving/Context.js';
import { positionedId } from '../../resolving/fields.js';
import { sql, type Sql } from '../../store/pagedList.js';
import { setRows } from '../common/geneSets.js';
import { acrossRuns, pagesOf, SAME_TERM } from '../common/ResultTable.js';
import type { DifferentialExpressionSummary } from '../differentialExpression/DifferentialExpressionSummary.js';
import { SELECTED_SET } from './enrichment.js';
import type { EnrichmentSummary } from './EnrichmentSummary.js';
import { type ListedTermTest, representedList, SET_TESTS, TERM_TESTS, testedGeneList } from './tables.js';

export type EnrichmentModel = Result<EnrichmentSummary>;
export type GeneSetTestModel = ListedTermTest;
export type TermTestModel = ListedTermTest;
export type SetTestModel = ListedTermTest;

const ofAnalysis = (name: string): Sql => sql`(SELECT analysis FROM "Run" WHERE id = t."runId") = ${name}`;

export const resolvers: Resolvers = {
  Enrichment: {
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
    oddsRatio: ({ universeSize, universeSelected, annotatedCount, selectedCount }) =>
      oddsRatio({
        universeSize,
        selectedCount: universeSelected,
        termSize: annotatedCount,
        termSelected: selectedCount,
      }),
    genes: ({ runId, position }, args, context) => context.connection(testedGeneList, { runId, position }, args),
  },
  TermTest: {
    representative: ({ representative: id }, _, { batches }) => (id === null ? null : batches.row('Term', { id })),
    represents: ({ runId, position }, _, context) => context.whole(representedList, { runId, position }),
  },
};
