import type { PublicGeneSet } from '../../analyses/common/geneSets.js';
import { matching, type MatchingSummary } from '../../analyses/matching/matching.js';
import { matchList } from '../../analyses/matching/matchList.js';
import { replication } from '../../analyses/replication/replication.js';
import { setReplicationList } from '../../analyses/replication/replicationLists.js';
import type { ReplicationSummary } from '../../analyses/replication/ReplicationSummary.js';
import type { SetSource } from '../../analyses/replication/SetSource.js';
import type { Resolvers } from '../../generated/graphql.js';
import type { Context } from '../Context.js';
import { analysisQuery, positionedId, pValue, resultId, setRows, summaryResult } from './fields.js';

async function geneSet({ batches }: Context, { type, runId }: SetSource, position: number): Promise<PublicGeneSet> {
  return { ...(await batches.row(type, { runId, position })), type } as PublicGeneSet;
}

/** Biclusters and subclasses in other data, and in other runs. */
export const replicationResolvers: Resolvers = {
  Query: { replication: analysisQuery(replication), matching: analysisQuery(matching) },
  ReplicationRun: { result: summaryResult<ReplicationSummary> },
  Replication: {
    id: resultId,
    sets: ({ runId }, args, context) => context.connection(setReplicationList(args), [runId], args),
  },
  SetReplication: {
    id: positionedId('setReplication'),
    geneSet: async ({ runId, source }, _, context) =>
      geneSet(context, (await context.summary<ReplicationSummary>(runId)).source, source),
    geneCount: ({ foundCount, missing }) => foundCount + missing.length,
    rows: setRows,
    pValue: ({ log10P, adjusted }) => (log10P === null ? null : pValue(log10P, adjusted)),
  },
  MatchingRun: { result: summaryResult<MatchingSummary> },
  Matching: {
    id: resultId,
    matches: ({ runId }, args, context) => context.connection(matchList(args.filter), [runId], args),
  },
  SetMatch: {
    id: positionedId('setMatch'),
    first: async ({ runId, first }, _, context) =>
      geneSet(context, (await context.summary<MatchingSummary>(runId)).first, first),
    second: async ({ runId, second }, _, context) =>
      geneSet(context, (await context.summary<MatchingSummary>(runId)).second, second),
    sharedCount: ({ sharedGenes }) => sharedGenes.length,
    pValue: ({ log10P, adjusted }) => pValue(log10P, adjusted),
  },
};
