import { sum } from '../base/collections.js';
import { OntomicsError } from '../base/OntomicsError.js';
import { sql, type Sql } from '../store/pagedList.js';
import type { Store } from '../store/Store.js';

/** Rows of the store, in the order of an indexed integer. */
export interface RowSource {
  from: Sql;
  where: Sql;
  position: Sql;
  /** The order of rows that share a position, as the genes of one set do. */
  thenBy?: Sql;
  /** The length of the lists that a row holds. */
  listLength?: Sql;
}

interface Part {
  first: number;
  last: number;
  count: number;
}

const CELLS_PER_PART = 50_000;

/**
 * Reads rows a range of positions at a time, so that a slow reader holds little memory and no connection. Results never
 * change, so only a delete can make a part come short, and that is an error. `width` is the number of cells in a row.
 */
export async function readInParts<Row extends unknown[]>(
  { pool }: Store,
  { from, where, position, thenBy, listLength = sql`0` }: RowSource,
  { select, width }: { select: Sql; width: number },
): Promise<{ rowCount: number; rows: AsyncIterable<Row> }> {
  const division = sql`
    SELECT min(position) AS first, max(position) AS last, sum(count)::int AS count
    FROM (SELECT ${position} AS position, count(*),
                 div(sum(sum(${width}::int + ${listLength})) OVER (ORDER BY ${position}), ${CELLS_PER_PART}) AS part
          FROM ${from} WHERE ${where} GROUP BY 1) sizes
    GROUP BY part ORDER BY part`;
  const parts = (await pool.query<Part>(division.text, division.values)).rows;

  async function* rows(): AsyncGenerator<Row> {
    for (const { first, last, count } of parts) {
      const { text, values } = sql`
        SELECT ${select} FROM ${from}
        WHERE (${where}) AND ${position} BETWEEN ${first} AND ${last}
        ORDER BY ${thenBy ? sql`${position}, ${thenBy}` : position}`;
      const part = await pool.query<Row>({ text, values, rowMode: 'array' });
      if (part.rows.length !== count) throw new OntomicsError('NOT_FOUND', 'It was deleted during the download.');
      yield* part.rows;
    }
  }
  return { rowCount: sum(parts.map(({ count }) => count)), rows: rows() };
}
