import { named, SET_COLUMNS, TERM_COLUMNS } from '../../downloads/columns.js';
import type * as Api from '../../generated/graphql.js';
import { Prisma, type ResultRow, type TermTest } from '../../generated/prisma/client.js';
import { columnsOf } from '../../store/columnsOf.js';
import { type PagedList, sql } from '../../store/pagedList.js';
import { atMost, equals, SET_FILTERS, TERM_FILTERS, WITH_SET, WITH_TERM } from '../common/filters.js';
import type { ResultTable } from '../common/ResultTable.js';
import type { EnrichmentSummary } from './EnrichmentSummary.js';
import { accessionOf, selectedGenesColumn, SHIFT_COLUMNS, SHIFT_RISES, TEST_COLUMNS } from './termTestColumns.js';

/** Without its rows, which can be thousands and have a list of their own. */
export type ListedTermTest = Omit<TermTest, 'rows'>;

const t = columnsOf('TermTest');

const TESTS = {
  model: 'TermTest',
  select: Prisma.join(Object.values(t).filter((column) => column !== t.rows)),
  parent: t.geneSet,
} as const;

const SHIFT_FILTERS = { shifted: equals(sql`coalesce(${t.shifted}, FALSE)`), up: equals(SHIFT_RISES) };

const ORDERS = {
  FISHER: null,
  KS: t.ksLog10P,
  MATCHED: t.matchedLog10P,
  SHIFT: sql`-abs(${t.competitiveZ})`,
  SELF_CONTAINED: sql`-abs(${t.selfContainedZ})`,
  SHIFT_SIZE: t.shiftSize,
  FOLD_ENRICHMENT: sql`${t.selectedCount} / nullif(${t.expectedCount}, 0)`,
  ANNOTATED_COUNT: t.annotatedCount,
  SELECTED_COUNT: t.selectedCount,
};

export const TERM_TESTS: ResultTable<'TermTest', Api.EnrichmentTermsArgs, ListedTermTest> = {
  ...TESTS,
  joins: WITH_TERM,
  where: sql`${t.termId} IS NOT NULL`,
  filters: {
    ...TERM_FILTERS,
    ...SHIFT_FILTERS,
    shiftRepresentative: equals(sql`coalesce(${t.shiftRepresentative} = ${t.termId}, FALSE)`),
    retained: equals(t.retained),
    maxAnnotated: atMost(t.annotatedCount),
    representative: equals(sql`coalesce(${t.representative} = ${t.termId}, FALSE)`),
  },
  orders: { ...ORDERS, NAME: { text: sql`term.name` } },
  file: {
    name: 'terms',
    title: 'Test of each GO term',
    listLength: t.selectedCount,
    columns: ({ shifts }: EnrichmentSummary, { id }) => [
      TERM_COLUMNS,
      TEST_COLUMNS,
      named({ representative: accessionOf(t.representative) }),
      selectedGenesColumn(id),
      shifts ? [...SHIFT_COLUMNS, ...named({ shiftRepresentative: accessionOf(t.shiftRepresentative) })] : [],
    ],
  },
};

export const SET_TESTS: ResultTable<'TermTest', Api.EnrichmentSetsArgs, ListedTermTest> = {
  ...TESTS,
  joins: WITH_SET,
  filters: { ...SET_FILTERS, ...SHIFT_FILTERS, retained: equals(t.retained) },
  orders: { ...ORDERS, NAME: { text: sql`s.name` } },
  file: {
    name: 'sets',
    title: 'Test of each set of the collections',
    listLength: t.selectedCount,
    columns: ({ shifts }: EnrichmentSummary, { id }) => [
      SET_COLUMNS,
      named({ description: sql`s.description` }),
      TEST_COLUMNS,
      selectedGenesColumn(id),
      shifts ? SHIFT_COLUMNS : [],
    ],
  },
};

/** The tests grouped under one. Its owner is the run and that test's position. */
export const representedList: PagedList<ListedTermTest> = {
  select: TESTS.select,
  from: sql`"TermTest" head JOIN "TermTest" t ON t."runId" = head."runId" AND t.representative = head."termId" AND t."geneSet" = head."geneSet"`,
  where: [sql`head."runId" = owner."runId" AND head.position = owner.position AND t.position <> head.position`],
  position: t.position,
};

/** The selected genes of a test. Its owner is the run and the test's position. */
export const testedGeneList: PagedList<ResultRow> = {
  select: sql`r.*`,
  from: sql`"ResultRow" r`,
  where: [
    sql`r."runId" = owner."runId" AND r.position = ANY(
      (SELECT rows FROM "TermTest" WHERE "runId" = owner."runId" AND position = owner.position)::int[])`,
  ],
  position: sql`r.position`,
};
