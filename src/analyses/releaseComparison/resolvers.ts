import type { Resolvers } from '../../generated/graphql.js';
import type { Context, Result } from '../../resolving/Context.js';
import { positionedId } from '../../resolving/fields.js';
import { pagesOf, rowAt } from '../common/ResultTable.js';
import type { EnrichmentSummary } from '../enrichment/EnrichmentSummary.js';
import { type ListedTermTest, TERM_TESTS } from '../enrichment/tables.js';
import type { ReleaseComparisonSummary } from './releaseComparison.js';
import { type ListedTermChange, movedGeneList, TERM_CHANGES } from './tables.js';

export type ReleaseComparisonModel = Result<ReleaseComparisonSummary>;
export type TermChangeModel = ListedTermChange;

async function testOf(
  change: ListedTermChange,
  side: 'before' | 'after',
  context: Context,
): Promise<ListedTermTest | null> {
  const position = change[`${side}Test`];
  if (position === null) return null;
  const summary = await context.summary<ReleaseComparisonSummary>(change.runId);
  return rowAt(TERM_TESTS, context, summary[`${side}RunId`], position);
}

export const resolvers: Resolvers = {
  ReleaseComparison: {
    before: ({ beforeRunId }, _, context) => context.summary<EnrichmentSummary>(beforeRunId),
    after: ({ afterRunId }, _, context) => context.summary<EnrichmentSummary>(afterRunId),
    terms: pagesOf(TERM_CHANGES),
  },
  TermChange: {
    id: positionedId('termChange'),
    absorbed: ({ absorbed }, _, { batches }) => absorbed.map((id) => batches.row('Term', { id })),
    before: (change, _, context) => testOf(change, 'before', context),
    after: (change, _, context) => testOf(change, 'after', context),
    gainedGenes: ({ runId, position }, args, context) =>
      context.connection(movedGeneList('gained'), { runId, position }, args),
    lostGenes: ({ runId, position }, args, context) =>
      context.connection(movedGeneList('lost'), { runId, position }, args),
  },
};
