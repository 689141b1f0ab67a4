import type { Resolvers } from '../../generated/graphql.js';
import type { Context, Result } from '../../resolving/Context.js';
import { positionedId, resultId, summaryResult, term } from '../../resolving/fields.js';
import { termCell } from '../comparison/comparisonLists.js';
import type { EnrichmentSummary } from '../enrichment/EnrichmentSummary.js';
import type { ListedTermTest } from '../enrichment/termTestList.js';
import type { ReleaseComparisonSummary } from './releaseComparison.js';
import { type ListedTermChange, movedGeneList, termChangeList } from './termChangeList.js';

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
  return (await context.whole(termCell, [summary[`${side}RunId`], position]))[0];
}

export const resolvers: Resolvers = {
  ReleaseComparisonRun: { result: summaryResult<ReleaseComparisonSummary> },
  ReleaseComparison: {
    id: resultId,
    before: ({ beforeRunId }, _, context) => context.summary<EnrichmentSummary>(beforeRunId),
    after: ({ afterRunId }, _, context) => context.summary<EnrichmentSummary>(afterRunId),
    terms: ({ runId }, args, context) => context.connection(termChangeList(args.filter), [runId], args),
  },
  TermChange: {
    id: positionedId('termChange'),
    term,
    successor: ({ successorId: id }, _, { batches }) => (id === null ? null : batches.row('Term', { id })),
    absorbed: ({ absorbed }, _, { batches }) => absorbed.map((id) => batches.row('Term', { id })),
    before: (change, _, context) => testOf(change, 'before', context),
    after: (change, _, context) => testOf(change, 'after', context),
    gainedGenes: ({ runId, position }, args, context) =>
      context.connection(movedGeneList('gained'), [runId, position], args),
    lostGenes: ({ runId, position }, args, context) =>
      context.connection(movedGeneList('lost'), [runId, position], args),
  },
};
