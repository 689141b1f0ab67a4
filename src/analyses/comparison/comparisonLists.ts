import type * as Api from '../../generated/graphql.js';
import type { GeneComparison, GeneTest, ResultRow, TermComparison } from '../../generated/prisma/client.js';
import { byNumber, byText, contains, type PagedList, type Sql, sql, when } from '../../store/pagedList.js';
import { termConditions } from '../common/termConditions.js';
import { type ListedTermTest, TERM_TEST_COLUMNS } from '../enrichment/termTestList.js';

const NUMBERS: Record<Exclude<Api.ComparisonOrder, 'NAME'>, Sql | null> = {
  COMBINED: null,
  REPLICATION: sql`c."replicationLog10P"`,
  EFFECT: sql`c.effect`,
  HETEROGENEITY: sql`greatest(0, c."cochranQ" - c."pooledCount" + 1) / nullif(c."cochranQ", 0)`,
  SIGNIFICANT_COUNT: sql`c."significantCount"`,
};

type Arguments = Api.ComparisonTermsArgs | Api.ComparisonSetsArgs | Api.ComparisonGenesArgs;

/** The owner is the run. */
function comparisonList<Node>(
  { from, name, conditions }: { from: Sql; name: Sql; conditions: (Sql | null)[] },
  { filter, orderBy, direction }: Arguments,
): PagedList<Node> {
  return {
    select: sql`c.*`,
    from,
    where: [
      sql`c."runId" = owner.a`,
      when(filter.replicated, (wanted) => sql`c.replicated = ${wanted}`),
      when(filter.maxAdjusted, (q) => sql`c."combinedAdjusted" < ${q}`),
      when(filter.minTested, (count) => sql`c."testedCount" >= ${count}`),
      ...conditions,
    ],
    position: sql`c.position`,
    order: orderBy === 'NAME' ? byText(name, direction) : byNumber(orderBy && NUMBERS[orderBy], direction),
  };
}

export function termComparisonList(args: Api.ComparisonTermsArgs): PagedList<TermComparison> {
  const from = sql`"TermComparison" c JOIN "Term" term ON term.id = c."termId"`;
  const conditions = [
    ...termConditions(args.filter),
    when(args.filter.maxAnnotated, (most) => sql`c."mostAnnotated" <= ${most}`),
  ];
  return comparisonList({ from, name: sql`term.name`, conditions }, args);
}

export function setComparisonList(args: Api.ComparisonSetsArgs): PagedList<TermComparison> {
  const from = sql`"TermComparison" c JOIN "CollectionSet" s ON s.id = c."setId"`;
  const conditions = [
    when(args.filter.collection, (name) => sql`s."collectionId" = (SELECT id FROM "Collection" WHERE name = ${name})`),
    when(args.filter.search, (text) => contains(sql`s.name`, text)),
  ];
  return comparisonList({ from, name: sql`s.name`, conditions }, args);
}

export function geneComparisonList(args: Api.ComparisonGenesArgs): PagedList<GeneComparison> {
  const from = sql`"GeneComparison" c JOIN "Gene" g ON g.id = c."geneId"`;
  const conditions = [
    when(args.filter.search, (text) => sql`${contains(sql`g.symbol`, text)} OR g.accession = ${text}`),
    when(args.filter.up, (up) => sql`coalesce(c.up, c.z > 0) = ${up}`),
  ];
  return comparisonList({ from, name: sql`g.symbol`, conditions }, args);
}

export interface EffectPair {
  geneId: number;
  first: number;
  second: number;
  replicated: boolean;
}

/** The genes with an effect in both of two contrasts. Its owner is the comparison's run. */
export function effectPairList(contrasts: { number: number; testsRunId: number }[]): PagedList<EffectPair> {
  const [first, second] = contrasts;
  return {
    select: sql`c."geneId", c.replicated, a."hedgesG" AS first, b."hedgesG" AS second`,
    from: sql`"GeneComparison" c
      JOIN "GeneTest" a ON a."runId" = ${first.testsRunId} AND a.position = c.tests[${first.number}::int]
      JOIN "GeneTest" b ON b."runId" = ${second.testsRunId} AND b.position = c.tests[${second.number}::int]`,
    where: [sql`c."runId" = owner.a AND a."hedgesG" IS NOT NULL AND b."hedgesG" IS NOT NULL`],
    position: sql`c.position`,
  };
}

/** A cell of the table of terms. Its owner is a contrast's enrichment and a position in it. */
export const termCell: PagedList<ListedTermTest> = {
  select: TERM_TEST_COLUMNS,
  from: sql`"TermTest" t`,
  where: [sql`t."runId" = owner.a AND t.position = owner.b`],
  position: sql`t.position`,
};

/** A cell of the table of genes. Its owner is a contrast's differential expression and a position in it. */
export const geneCell: PagedList<GeneTest & ResultRow> = {
  select: sql`t.*, r.labels, r."geneId", r."values", r.sets`,
  from: sql`"GeneTest" t JOIN "ResultRow" r USING ("runId", position)`,
  where: [sql`t."runId" = owner.a AND t.position = owner.b`],
  position: sql`t.position`,
};
