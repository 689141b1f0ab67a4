import type { Resolvers } from '../../generated/graphql.js';
import type { Context, Result } from '../../resolving/Context.js';
import { positionedId, pValue, resultId, summaryResult } from '../../resolving/fields.js';
import type { PublicGeneSet } from '../common/geneSets.js';
import { setRows } from '../common/setRows.js';
import { setReplicationList } from './replicationLists.js';
import type { ReplicationSummary } from './ReplicationSummary.js';
import type { SetSource } from './SetSource.js';

export type ReplicationModel = Result<ReplicationSummary>;

export async function geneSet(
  { batches }: Context,
  { type, runId }: SetSource,
  position: number,
): Promise<PublicGeneSet> {
  return { ...(await batches.row(type, { runId, position })), type } as PublicGeneSet;
}

export const resolvers: Resolvers = {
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
};
