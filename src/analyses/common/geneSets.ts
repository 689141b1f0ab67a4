import { pick } from '../../base/collections.js';
import type { GeneSetRowsArgs } from '../../generated/graphql.js';
import type { ResultRow } from '../../generated/prisma/client.js';
import type { Connection, Context } from '../../resolving/Context.js';
import type { Positioned } from '../../resolving/fields.js';
import { insertRows, type NewRow } from '../../store/insertRows.js';
import { type PagedList, sql, type Sql } from '../../store/pagedList.js';
import type { Database } from '../../store/Store.js';

export interface StorableRow {
  labels: string[];
  gene: { id: number } | null;
  /** Stored only where a figure needs them. */
  values?: Float64Array;
  /** Those of the values that are stored; all, by default. */
  columns?: readonly number[];
}

/** Stores a result's rows, and its gene sets as lists of indexes into them. A set's number is its index. */
export async function saveRows(
  db: Database,
  runId: number,
  rows: readonly StorableRow[],
  sets: readonly (readonly number[])[] = [],
): Promise<void> {
  const setsOfRow = rows.map((): number[] => []);
  sets.forEach((members, set) => members.forEach((row) => setsOfRow[row].push(set)));
  function* resultRows(): Generator<NewRow<'ResultRow'>> {
    for (const [position, { labels, gene, values = [], columns }] of rows.entries()) {
      const stored = columns ? pick(values, columns) : [...values];
      yield { runId, position, labels, geneId: gene?.id ?? null, values: stored, sets: setsOfRow[position] };
    }
  }
  await insertRows(db, 'ResultRow', resultRows());
  await insertRows(
    db,
    'GeneSet',
    sets.map((members, position) => ({ runId, position, rows: [...members] })),
  );
}

/** The condition that the `ResultRow` r is in a gene set. */
export function inGeneSet(runId: Sql | number, geneSet: Sql | number): Sql {
  return sql`r."runId" = ${runId} AND r.position = ANY((SELECT rows FROM "GeneSet" WHERE "runId" = ${runId} AND position = ${geneSet})::int[])`;
}

/** Sets overlap, so a row's long arrays would be read once for each set that holds it. */
export type ListedRow = Omit<ResultRow, 'values' | 'sets'>;

/** The rows of a gene set. Its owner is the run and the set's position. */
export const geneSetRows: PagedList<ListedRow> = {
  select: sql`r."runId", r.position, r.labels, r."geneId"`,
  from: sql`"ResultRow" r`,
  where: [inGeneSet(sql`owner."runId"`, sql`owner.position`)],
  position: sql`r.position`,
};

export function setRows(
  { runId, position }: Positioned,
  args: GeneSetRowsArgs,
  context: Context,
): Connection<ListedRow> {
  return context.connection(geneSetRows, { runId, position }, args);
}

export interface SetMember {
  labels: string[];
  geneId: number | null;
  accession: string | null;
  symbol: string | null;
}

export function loadMembers(db: Database, runId: number, geneSet: number): Promise<SetMember[]> {
  return db.$queryRaw`
    SELECT r.labels, r."geneId", g.accession, g.symbol
    FROM "ResultRow" r LEFT JOIN "Gene" g ON g.id = r."geneId"
    WHERE ${inGeneSet(runId, geneSet)}
    ORDER BY r.position`;
}
