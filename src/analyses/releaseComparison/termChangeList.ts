import type { TermChangeFilter, TermChangeReason } from '../../generated/graphql.js';
import { type Gene, Prisma, type TermChange } from '../../generated/prisma/client.js';
import { type PagedList, sql, when } from '../../store/pagedList.js';
import { termConditions } from '../common/termConditions.js';

/** Without its genes, which can be thousands and have lists of their own. */
export type ListedTermChange = Omit<TermChange, 'gained' | 'lost' | 'reasons'> & {
  reasons: TermChangeReason[];
  gainedCount: number;
  lostCount: number;
};
const COLUMNS = Object.values(Prisma.TermChangeScalarFieldEnum).filter(
  (column) => !['gained', 'lost'].includes(column),
);

/** Its owner is the run. */
export function termChangeList(filter: TermChangeFilter): PagedList<ListedTermChange> {
  return {
    select: sql`${Prisma.raw(COLUMNS.map((column) => `c."${column}"`).join(', '))},
                cardinality(c.gained) AS "gainedCount", cardinality(c.lost) AS "lostCount"`,
    from: sql`"TermChange" c JOIN "Term" term ON term.id = c."termId"`,
    where: [
      sql`c."runId" = owner.a`,
      ...termConditions(filter),
      when(filter.outcome, (outcomes) => sql`c.outcome::text = ANY(${outcomes})`),
      when(filter.reason, (reasons) => sql`c.reasons && ${reasons}::text[]`),
    ],
    position: sql`c.position`,
  };
}

/** The genes that a term gained or lost. Its owner is the run and the change's position. */
export function movedGeneList(column: 'gained' | 'lost'): PagedList<Gene> {
  return {
    select: sql`g.*`,
    from: sql`"TermChange" c CROSS JOIN unnest(c.${Prisma.raw(column)}) WITH ORDINALITY moved(id, number) JOIN "Gene" g USING (id)`,
    where: [sql`c."runId" = owner.a AND c.position = owner.b`],
    position: sql`moved.number`,
  };
}
