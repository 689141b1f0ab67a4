import type { Resolvers } from '../../generated/graphql.js';
import type { Result } from '../../resolving/Context.js';
import { positionedId, pValue, resultId, summaryResult } from '../../resolving/fields.js';
import { geneSet } from '../replication/resolvers.js';
import type { MatchingSummary } from './matching.js';
import { matchList } from './matchList.js';

export type MatchingModel = Result<MatchingSummary>;

export const resolvers: Resolvers = {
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
