import type { ReplicationSetsArgs } from '../../generated/graphql.js';
import type { SetReplication } from '../../generated/prisma/client.js';
import { type PagedList, sql, when } from '../../store/pagedList.js';

/** Its owner is the run. */
export function setReplicationList({ replicated }: Pick<ReplicationSetsArgs, 'replicated'>): PagedList<SetReplication> {
  return {
    select: sql`s.*`,
    from: sql`"SetReplication" s`,
    where: [sql`s."runId" = owner.a`, when(replicated, (wanted) => sql`s.replicated = ${wanted}`)],
    position: sql`s.position`,
  };
}
