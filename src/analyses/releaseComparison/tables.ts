import { named, stored, symbolsOf, TERM_COLUMNS } from '../../downloads/columns.js';
import type { Download } from '../../downloads/Download.js';
import type * as Api from '../../generated/graphql.js';
import { type Gene, Prisma, type Run, type TermChange } from '../../generated/prisma/client.js';
import { columnsOf } from '../../store/columnsOf.js';
import { type PagedList, sql } from '../../store/pagedList.js';
import { TERM_FILTERS, WITH_TERM } from '../common/filters.js';
import { fileOf, type ResultTable } from '../common/ResultTable.js';
import { accessionOf, otherTermTest } from '../enrichment/termTestColumns.js';
import type { ReleaseComparisonSummary } from './releaseComparison.js';

/** Without its genes, which can be thousands and have lists of their own. */
export type ListedTermChange = Omit<TermChange, 'gained' | 'lost' | 'reasons'> &
  Pick<Api.TermChange, 'reasons' | 'gainedCount' | 'lostCount'>;

const t = columnsOf('TermChange');
const { gained, lost, ...listed } = t;
const [gainedCount, lostCount] = [sql`cardinality(${gained})`, sql`cardinality(${lost})`];

export const TERM_CHANGES: ResultTable<'TermChange', Api.ReleaseComparisonTermsArgs, ListedTermChange> = {
  model: 'TermChange',
  select: sql`${Prisma.join(Object.values(listed))}, ${gainedCount} AS "gainedCount", ${lostCount} AS "lostCount"`,
  joins: WITH_TERM,
  filters: {
    ...TERM_FILTERS,
    outcome: (outcomes) => sql`${t.outcome}::text = ANY(${outcomes})`,
    reason: (reasons) => sql`${t.reasons} && ${reasons}::text[]`,
  },
  file: {
    name: 'terms',
    title: 'Each GO term under both annotation sets',
    listLength: sql`${t.gainedSelectedCount} + ${t.lostSelectedCount}`,
    columns: ({ beforeRunId, afterRunId }: ReleaseComparisonSummary) => [
      TERM_COLUMNS,
      stored(t.outcome, t.reasons, t.shift),
      otherTermTest({ suffix: 'before', runId: beforeRunId, position: t.beforeTest }),
      otherTermTest({ suffix: 'after', runId: afterRunId, position: t.afterTest }),
      named({
        successor: accessionOf(t.successorId),
        absorbed: sql`ARRAY(SELECT accession FROM "Term" WHERE id = ANY(${t.absorbed}) ORDER BY accession)`,
        gainedCount,
        lostCount,
        gainedSelected: symbolsOf(sql`${gained}[:${t.gainedSelectedCount}]`),
        lostSelected: symbolsOf(sql`${lost}[:${t.lostSelectedCount}]`),
      }),
    ],
  },
};

export const downloads = (run: Run): Download[] => [fileOf(TERM_CHANGES, run)];

/** The genes that a term gained or lost. Its owner is the run and the change's position. */
export function movedGeneList(column: 'gained' | 'lost'): PagedList<Gene> {
  return {
    select: sql`g.*`,
    from: sql`"TermChange" t CROSS JOIN unnest(${t[column]}) WITH ORDINALITY moved(id, number) JOIN "Gene" g USING (id)`,
    where: [sql`t."runId" = owner."runId" AND t.position = owner.position`],
    position: sql`moved.number`,
  };
}
