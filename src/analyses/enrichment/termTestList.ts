import type { EnrichmentSetsArgs, EnrichmentTermsArgs, TermTestOrder } from '../../generated/graphql.js';
import { Prisma, type ResultRow, type TermTest } from '../../generated/prisma/client.js';
import { byNumber, byText, contains, type PagedList, type Sql, sql, when } from '../../store/pagedList.js';
import { termConditions } from '../common/termConditions.js';

/** Without its rows, which can be thousands and have a list of their own. */
export type ListedTermTest = Omit<TermTest, 'rows'>;
const COLUMNS = Object.values(Prisma.TermTestScalarFieldEnum).filter((column) => column !== 'rows');
export const TERM_TEST_COLUMNS = Prisma.raw(COLUMNS.map((column) => `t."${column}"`).join(', '));

const NUMBERS: Record<Exclude<TermTestOrder, 'NAME'>, Sql | null> = {
  FISHER: null,
  KS: sql`t."ksLog10P"`,
  MATCHED: sql`t."matchedLog10P"`,
  FOLD_ENRICHMENT: sql`t."selectedCount" / nullif(t."expectedCount", 0)`,
  ANNOTATED_COUNT: sql`t."annotatedCount"`,
  SELECTED_COUNT: sql`t."selectedCount"`,
};

/** The owner is the run and the number of a gene set. `term` is what was tested. */
function testList(
  from: Sql,
  conditions: (Sql | null)[],
  { filter, orderBy, direction }: EnrichmentTermsArgs | EnrichmentSetsArgs,
): PagedList<ListedTermTest> {
  return {
    select: TERM_TEST_COLUMNS,
    from,
    where: [
      sql`t."runId" = owner.a AND t."geneSet" = owner.b`,
      when(filter.retained, (retained) => sql`t.retained = ${retained}`),
      ...conditions,
    ],
    position: sql`t.position`,
    order: orderBy === 'NAME' ? byText(sql`term.name`, direction) : byNumber(orderBy && NUMBERS[orderBy], direction),
  };
}

export function termTestList(args: EnrichmentTermsArgs): PagedList<ListedTermTest> {
  const { filter } = args;
  const conditions = [
    sql`t."termId" IS NOT NULL`,
    ...termConditions(filter),
    when(filter.maxAnnotated, (most) => sql`t."annotatedCount" <= ${most}`),
    when(filter.representative, (wanted) => sql`coalesce(t.representative = t."termId", FALSE) = ${wanted}`),
  ];
  return testList(sql`"TermTest" t LEFT JOIN "Term" term ON term.id = t."termId"`, conditions, args);
}

export function setTestList(args: EnrichmentSetsArgs): PagedList<ListedTermTest> {
  const { collection, search } = args.filter;
  const conditions = [
    when(collection, (name) => sql`term."collectionId" = (SELECT id FROM "Collection" WHERE name = ${name})`),
    when(search, (text) => contains(sql`term.name`, text)),
  ];
  return testList(sql`"TermTest" t JOIN "CollectionSet" term ON term.id = t."setId"`, conditions, args);
}

/** The tests grouped under one. Its owner is the run and that test's position. */
export const representedList: PagedList<ListedTermTest> = {
  select: TERM_TEST_COLUMNS,
  from: sql`"TermTest" head JOIN "TermTest" t ON t."runId" = head."runId" AND t.representative = head."termId" AND t."geneSet" = head."geneSet"`,
  where: [sql`head."runId" = owner.a AND head.position = owner.b AND t.position <> head.position`],
  position: sql`t.position`,
};

/** The selected genes of a test. Its owner is the run and the test's position. */
export const testedGeneList: PagedList<ResultRow> = {
  select: sql`r.*`,
  from: sql`"ResultRow" r`,
  where: [
    sql`r."runId" = owner.a AND r.position = ANY((SELECT rows FROM "TermTest" WHERE "runId" = owner.a AND position = owner.b)::int[])`,
  ],
  position: sql`r.position`,
};
