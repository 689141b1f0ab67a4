import { termCell } from '../../analyses/comparison/comparisonLists.js';
import type { EnrichmentSummary } from '../../analyses/enrichment/EnrichmentSummary.js';
import type { ListedTermTest } from '../../analyses/enrichment/termTestList.js';
import {
  releaseComparison,
  type ReleaseComparisonSummary,
} from '../../analyses/releaseComparison/releaseComparison.js';
import {
  type ListedTermChange,
  movedGeneList,
  termChangeList,
} from '../../analyses/releaseComparison/termChangeList.js';
import type { Resolvers } from '../../generated/graphql.js';
import type { Context } from '../Context.js';
import { analysisQuery, positionedId, resultId, summaryResult, term } from './fields.js';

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

export const releaseResolvers: Resolvers = {
  Query: { releaseComparison: analysisQuery(releaseComparison) },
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
