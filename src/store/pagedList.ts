import { createHash } from 'node:crypto';
import { OntomicsError } from '../base/OntomicsError.js';
import { Prisma } from '../generated/prisma/client.js';
import type { Database } from './Store.js';

export const { sql } = Prisma;
export type Sql = Prisma.Sql;

/** Whose list it is: the integers of its key, which the list's SQL knows as the columns of `owner`. */
export type Owner = Readonly<Record<string, number>>;

export interface ListOrder {
  /** What to sort by before the position. Its value is never null. */
  key?: { value: Sql; type: 'number' | 'text' };
  descending: boolean;
}

/** A filtered, sorted list of rows that can be paged for many owners in one statement. */
export interface PagedList<Node> {
  select: Sql;
  from: Sql;
  /** Conditions that all hold; unused filters are falsy. */
  where: (Sql | false | null | undefined)[];
  /** An integer, unique in the list. It is the default order and breaks ties. */
  position: Sql;
  order?: ListOrder;
  /** Carries the row type only. */
  node?: Node;
}

export interface Paging {
  first: number;
  after?: string | null;
  skip?: number | null;
}

export interface Page<Node> {
  nodes: Node[];
  hasNextPage: boolean;
  endCursor: string | null;
}

type Direction = 'ASC' | 'DESC';

/** Nulls come last in both directions. Without a column, the order is by position alone. */
export function byNumber(column: Sql | null | undefined, direction: Direction): ListOrder {
  const descending = direction === 'DESC';
  const last = Prisma.raw(descending ? `'-Infinity'` : `'Infinity'`);
  return column
    ? { key: { value: sql`coalesce((${column})::float8, ${last})`, type: 'number' }, descending }
    : { descending };
}

export function byText(column: Sql, direction: Direction): ListOrder {
  return { key: { value: sql`lower(${column}) COLLATE "C"`, type: 'text' }, descending: direction === 'DESC' };
}

/** Whether the column holds the text, in any letter case. No character of the text is a wildcard. */
export function contains(column: Sql, text: string): Sql {
  return sql`strpos(lower(${column}), lower(${text})) > 0`;
}

/** The condition for an optional filter value. */
export function when<Value>(value: Value | null | undefined, condition: (value: Value) => Sql): Sql | null {
  return value == null ? null : condition(value);
}

/** Ties a cursor to its order, so that one from another list is refused and never cast to the wrong type. */
function orderTag({ position, order }: PagedList<unknown>): string {
  const description = [position.text, order?.key?.value.text, order?.descending].join();
  return createHash('sha256').update(description).digest('base64url').slice(0, 6);
}

function afterCursor(list: PagedList<unknown>, cursor: string): Sql {
  const key = list.order?.key;
  const [, tag, position, text] = /^(.{6}):(\d{1,9}):([^\0]*)$/.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  if (tag !== orderTag(list) || (key?.type === 'number' && Number.isNaN(Number(text)))) {
    throw new OntomicsError('BAD_USER_INPUT', '`after` must be an `endCursor` of the same list in the same order.');
  }
  const beyond = Prisma.raw(list.order?.descending ? '<' : '>');
  if (!key) return sql`${list.position} ${beyond} ${Number(position)}`;
  const value = key.type === 'text' ? sql`${text}` : sql`${String(Number(text))}::text::float8`;
  return sql`(${key.value}, ${list.position}) ${beyond} (${value}, ${Number(position)})`;
}

function ownersTable(owners: readonly Owner[]): Sql {
  const numbered = owners.map((owner, index): Owner => ({ ...owner, number: index + 1 }));
  const names = Object.keys(numbered[0]);
  const columns = names.map((name) => sql`${numbered.map((owner) => owner[name])}::int[]`);
  return sql`unnest(${Prisma.join(columns)}) AS owner("${Prisma.raw(names.join('", "'))}")`;
}

function allOf(conditions: PagedList<unknown>['where']): Sql {
  const used = conditions.flatMap((condition) => (condition ? [sql`(${condition})`] : []));
  return Prisma.join([sql`TRUE`, ...used], ' AND ');
}

/** One page for each owner, by keyset. */
export async function readPages<Node>(
  db: Database,
  list: PagedList<Node>,
  owners: readonly Owner[],
  { first, after, skip }: Paging,
): Promise<Page<Node>[]> {
  const direction = list.order?.descending ? 'DESC' : 'ASC';
  const ordering = Prisma.raw(`${list.order?.key ? `"pageKey" ${direction}, ` : ''}"pagePosition" ${direction}`);
  const rows = await db.$queryRaw<(Node & { pageOwner: number; pageKeyText: string; pagePosition: number })[]>`
    SELECT owner.number AS "pageOwner", page.*, page."pageKey"::text AS "pageKeyText"
    FROM ${ownersTable(owners)}
    CROSS JOIN LATERAL (
      SELECT ${list.select}, ${list.order?.key?.value ?? sql`''::text`} AS "pageKey", (${list.position})::int AS "pagePosition"
      FROM ${list.from}
      WHERE ${allOf([...list.where, when(after, (cursor) => afterCursor(list, cursor))])}
      ORDER BY ${ordering}
      LIMIT ${first + 1} OFFSET ${skip ?? 0}
    ) page
    ORDER BY owner.number, ${ordering}`;

  const rowsByOwner = owners.map((): typeof rows => []);
  for (const row of rows) rowsByOwner[row.pageOwner - 1].push(row);
  const tag = orderTag(list);
  return rowsByOwner.map((listed) => {
    const nodes = listed.slice(0, first);
    const last = nodes.at(-1);
    const endCursor = last && Buffer.from(`${tag}:${last.pagePosition}:${last.pageKeyText}`).toString('base64url');
    return { nodes, hasNextPage: listed.length > first, endCursor: endCursor ?? null };
  });
}

/** The length of each owner's list. */
export async function countLists(db: Database, list: PagedList<unknown>, owners: readonly Owner[]): Promise<number[]> {
  const rows = await db.$queryRaw<{ count: number }[]>`
    SELECT (SELECT count(*)::int FROM ${list.from} WHERE ${allOf(list.where)}) AS count
    FROM ${ownersTable(owners)}
    ORDER BY owner.number`;
  return rows.map((row) => row.count);
}
