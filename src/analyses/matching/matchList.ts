import type { SetMatchFilter } from '../../generated/graphql.js';
import type { SetMatch } from '../../generated/prisma/client.js';
import { type PagedList, sql, when } from '../../store/pagedList.js';

/** Its owner is the run. */
export function matchList(filter: SetMatchFilter): PagedList<SetMatch> {
  return {
    select: sql`m.*`,
    from: sql`"SetMatch" m`,
    where: [
      sql`m."runId" = owner.a`,
      when(filter.mutual, (wanted) => sql`m.mutual = ${wanted}`),
      when(filter.minJaccard, (least) => sql`m.jaccard >= ${least}`),
      when(filter.maxAdjusted, (q) => sql`m.adjusted < ${q}`),
    ],
    position: sql`m.position`,
  };
}
