import type { DifferentialExpressionTestsArgs, GeneTestOrder } from '../../generated/graphql.js';
import type { GeneTest, ResultRow } from '../../generated/prisma/client.js';
import { byNumber, byText, contains, type PagedList, type Sql, sql, when } from '../../store/pagedList.js';

const NUMBERS: Record<Exclude<GeneTestOrder, 'SYMBOL'>, Sql> = {
  P: sql`t.position`,
  STATISTIC: sql`t.statistic`,
  LOG2_FOLD_CHANGE: sql`t."log2FoldChange"`,
  ABSOLUTE_LOG2_FOLD_CHANGE: sql`abs(t."log2FoldChange")`,
  MEAN: sql`t.mean`,
};

/** A run's gene tests, with their rows. Its owner is the run. */
export function geneTestList({
  filter,
  orderBy,
  direction,
}: DifferentialExpressionTestsArgs): PagedList<GeneTest & ResultRow> {
  return {
    select: sql`t.*, r.labels, r."geneId", r."values", r.sets`,
    from: sql`"GeneTest" t JOIN "ResultRow" r USING ("runId", position) LEFT JOIN "Gene" g ON g.id = r."geneId"`,
    where: [
      sql`t."runId" = owner.a`,
      when(
        filter.search,
        (text) => sql`${contains(sql`array_to_string(r.labels || g.symbol, ' ')`, text)} OR g.accession = ${text}`,
      ),
      when(filter.maxAdjusted, (q) => sql`t.adjusted < ${q}`),
      when(filter.minAbsoluteLog2FoldChange, (size) => sql`abs(t."log2FoldChange") >= ${size}`),
      when(filter.up, (up) => sql`sign(t."log2FoldChange") = ${up ? 1 : -1}`),
    ],
    position: sql`t.position`,
    order:
      orderBy === 'SYMBOL'
        ? byText(sql`coalesce(g.symbol, r.labels[1])`, direction)
        : byNumber(orderBy && NUMBERS[orderBy], direction),
  };
}
