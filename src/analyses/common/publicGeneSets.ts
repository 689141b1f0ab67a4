// The gene sets that have ids, of whatever kind.
import { keyOf } from '../../base/publicIds.js';
import { Prisma } from '../../generated/prisma/client.js';
import type { Context } from '../../resolving/Context.js';
import type { RowOf } from '../../store/columnsOf.js';
import { byNumber, type PagedList, sql } from '../../store/pagedList.js';
import type { Database } from '../../store/Store.js';
import * as GENE_SET_KINDS from '../geneSetKinds.js';
import { SAME_GENE } from './ResultTable.js';

export { GENE_SET_KINDS };
export type GeneSetType = keyof typeof GENE_SET_KINDS;
export type PublicGeneSet = RowOf<GeneSetType> & { type: GeneSetType };
type SetKey = Pick<PublicGeneSet, 'type' | 'runId' | 'position'>;

export const GENE_SET_TYPES = Object.keys(GENE_SET_KINDS) as GeneSetType[];

export async function findGeneSet(db: Database, id: string): Promise<PublicGeneSet | null> {
  for (const type of GENE_SET_TYPES) {
    const key = keyOf(GENE_SET_KINDS[type].id, id);
    if (key?.length !== 2) continue;
    const [set] = await db.$queryRaw<PublicGeneSet[]>`
      SELECT *, ${type}::text AS type FROM "${Prisma.raw(type)}" WHERE "runId" = ${key[0]} AND position = ${key[1]}`;
    return set ?? null;
  }
  return null;
}

export async function loadGeneSet({ batches }: Context, { type, runId, position }: SetKey): Promise<PublicGeneSet> {
  return { ...(await batches.row(type, { runId, position })), type };
}

const typeIfFound = (type: GeneSetType): Prisma.Sql =>
  Prisma.raw(`(SELECT '${type}' FROM "${type}" WHERE "runId" = r."runId" AND position = held.position)`);

/** The sets that hold a gene under any release, the newest first. Without `OFFSET 0`, the planner may read all rows for their order. */
export const setsOfGene: PagedList<SetKey> = {
  select: sql`s.*`,
  from: sql`(
    SELECT DISTINCT r."runId", held.position, coalesce(${Prisma.join(GENE_SET_TYPES.map(typeIfFound))}) AS type
    FROM (SELECT "runId", sets FROM "ResultRow" WHERE "geneId" = ${SAME_GENE} OFFSET 0) r
    CROSS JOIN unnest(r.sets) held(position)) s`,
  where: [sql`s.type IS NOT NULL`],
  position: sql`s.position`,
  order: byNumber(sql`s."runId"`, 'DESC'),
};
