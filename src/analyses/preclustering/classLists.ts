import type { GeneClassOrder, PreclusteringClassesArgs } from '../../generated/graphql.js';
import type { GeneClass, Subclass } from '../../generated/prisma/client.js';
import { byNumber, byText, type PagedList, type Sql, sql, when } from '../../store/pagedList.js';
import { termConditions } from '../common/termConditions.js';

const NUMBERS: Record<Exclude<GeneClassOrder, 'NAME'>, Sql> = {
  GENE_COUNT: sql`own."geneCount"`,
  ICC: sql`own.icc`,
  MAHALANOBIS: sql`own.mahalanobis`,
};

/** `own` is the class or subclass, and `c` its class. The owner is the run. */
function listOf<Node>(
  { table, classPosition, chance }: Record<string, Sql>,
  args: PreclusteringClassesArgs,
): PagedList<Node> {
  const { filter, orderBy, direction } = args;
  return {
    select: sql`own.*`,
    from: sql`${table} own
      LEFT JOIN "GeneClass" c ON c."runId" = own."runId" AND c.position = ${classPosition}
      LEFT JOIN "Term" term ON term.id = c."termId"`,
    where: [
      sql`own."runId" = owner.a`,
      ...termConditions(filter),
      when(filter.split, (split) => sql`(coalesce(c.components, 1) > 1) = ${split}`),
      when(filter.minIcc, (least) => sql`own.icc >= ${least}`),
      when(filter.maxAdjusted, (q) => sql`${chance} < ${q}`),
    ],
    position: sql`own.position`,
    order: orderBy === 'NAME' ? byText(sql`term.name`, direction) : byNumber(orderBy && NUMBERS[orderBy], direction),
  };
}

export function classList(args: PreclusteringClassesArgs): PagedList<GeneClass> {
  const chance = sql`(SELECT min("chanceAdjusted") FROM "Subclass" WHERE "runId" = own."runId" AND "classPosition" = own.position)`;
  return listOf({ table: sql`"GeneClass"`, classPosition: sql`own.position`, chance }, args);
}

export function subclassList(args: PreclusteringClassesArgs): PagedList<Subclass> {
  return listOf(
    { table: sql`"Subclass"`, classPosition: sql`own."classPosition"`, chance: sql`own."chanceAdjusted"` },
    args,
  );
}
