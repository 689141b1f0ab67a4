import type { Resolvers } from '../../generated/graphql.js';
import type { Result } from '../../resolving/Context.js';
import { positionedId } from '../../resolving/fields.js';
import { loadGeneSet } from '../common/publicGeneSets.js';
import { pagesOf } from '../common/ResultTable.js';
import type { MatchingSummary } from './matching.js';
import { MATCHES } from './tables.js';

export type MatchingModel = Result<MatchingSummary>;

export const resolvers: Resolvers = {
  Matching: { matches: pagesOf(MATCHES) },
  SetMatch: {
    id: positionedId('setMatch'),
    first: async ({ runId, first }, _, context) =>
      loadGeneSet(context, { ...(await context.summary<MatchingSummary>(runId)).first, position: first }),
    second: async ({ runId, second }, _, context) =>
      loadGeneSet(context, { ...(await context.summary<MatchingSummary>(runId)).second, position: second }),
    sharedCount: ({ sharedGenes }) => sharedGenes.length,
  },
};
