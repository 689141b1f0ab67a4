import type { Resolvers } from '../../generated/graphql.js';
import type { Result } from '../../resolving/Context.js';
import { positionedId } from '../../resolving/fields.js';
import { setRows } from '../common/geneSets.js';
import { loadGeneSet } from '../common/publicGeneSets.js';
import { pagesOf } from '../common/ResultTable.js';
import type { ReplicationSummary } from './ReplicationSummary.js';
import { REPLICATIONS } from './tables.js';

export type ReplicationModel = Result<ReplicationSummary>;

export const resolvers: Resolvers = {
  Replication: { sets: pagesOf(REPLICATIONS) },
  SetReplication: {
    id: positionedId('setReplication'),
    geneSet: async ({ runId, source }, _, context) =>
      loadGeneSet(context, { ...(await context.summary<ReplicationSummary>(runId)).source, position: source }),
    geneCount: ({ foundCount, missing }) => foundCount + missing.length,
    rows: setRows,
  },
};
