import type { EnrichmentTermsArgs, TermTestOrder } from '../../generated/graphql.js';
import type { TermTest } from '../../generated/prisma/client.js';
import { byNumber, byText, type PagedList, type Sql, sql, when } from '../../store/pagedList.js';
import { termConditions } from '../common/termConditions.js';

const NUMBERS: Record<Exclude<TermTestOrder, 'NAME'>, Sql> = {
  FISHER: sql`t.position`,
  KS: sql`t."ksLog10P"`,
  FOLD_ENRICHMENT: sql`t."selectedCount" / nullif(t."expectedCount", 0)`,
  ANNOTATED_COUNT: sql`t."annotatedCount"`,
  SELECTED_COUNT: sql`t."selectedCount"`,
};

/** The term tests of a gene set. Its owner is the run and the set's number. */
export function termTestList({ filter, orderBy, direction }: EnrichmentTermsArgs): PagedList<TermTest> {
  return {
    select: sql`t.*`,
    from: sql`"TermTest" t LEFT JOIN "Term" term ON term.id = t."termId"`,
    where: [
      sql`t."runId" = owner.a AND t."geneSet" = owner.b`,
      ...termConditions(filter),
      when(filter.retained, (retained) => sql`t.retained = ${retained}`),
      when(filter.maxAnnotated, (most) => sql`t."annotatedCount" <= ${most}`),
    ],
    position: sql`t.position`,
    order: orderBy === 'NAME' ? byText(sql`term.name`, direction) : byNumber(orderBy && NUMBERS[orderBy], direction),
  };
}
