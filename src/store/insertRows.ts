import { pipeline } from 'node:stream/promises';
import type pg from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import type { Prisma } from '../generated/prisma/client.js';
import { BinaryRows, type ColumnType } from './BinaryRows.js';
import { connectionOf, type Database, diskOf } from './Store.js';

type Models = Prisma.TypeMap['model'];
export type NewRow<Model extends keyof Models> = Extract<
  Models[Model]['operations']['createMany']['args']['data'],
  unknown[]
>[number];

/** A socket takes this much at once, and so needs no attention while the next batch is made. */
const BATCH_BYTES = 100_000;

/**
 * Checking a foreign key for each row takes longer than storing it. Bulk rows point only to what their own transaction
 * wrote, or to what their run or import holds in place, so a role that may do so goes without.
 */
const checkKeys = (isChecked: boolean): string =>
  `SELECT set_config('session_replication_role', '${isChecked ? 'origin' : 'replica'}', true) WHERE current_setting('is_superuser') = 'on'`;

async function columnTypes(connection: pg.ClientBase, table: string, columns: string[]): Promise<ColumnType[]> {
  const { rows } = await connection.query<ColumnType>({
    name: 'columnTypes',
    text: `SELECT ltrim(typname, '_') AS name, nullif(typelem, 0) AS "elementId"
           FROM unnest($2::text[]) WITH ORDINALITY wanted (name, place)
           JOIN pg_attribute ON attrelid = $1::regclass AND attname = wanted.name JOIN pg_type t ON t.oid = atttypid
           ORDER BY place`,
    values: [`"${table}"`, columns],
  });
  return rows;
}

/**
 * Inserts any number of rows, which must all have the same fields; those named in `without` are no columns. The
 * database takes in one batch while the next is made.
 */
export async function insertRows<Model extends keyof Models>(
  transaction: Database,
  model: Model,
  rows: Iterable<NewRow<Model>>,
  { without = [] }: { without?: string[] } = {},
): Promise<void> {
  const iterator = (rows as Iterable<Record<string, unknown>>)[Symbol.iterator]();
  let next = iterator.next();
  if (next.done) return;
  const connection = connectionOf(transaction);
  const columns = Object.keys(next.value).filter((field) => !without.includes(field));
  const binary = new BinaryRows(await columnTypes(connection, model, columns), BATCH_BYTES);
  const nextBatch = async (): Promise<Buffer> => {
    for (; !next.done && binary.length < BATCH_BYTES; next = iterator.next()) binary.add(next.value, columns);
    await diskOf(transaction).requireRoom();
    return binary.take({ isLast: next.done });
  };
  const first = await nextBatch();
  async function* batches(): AsyncGenerator<Buffer> {
    yield first;
    while (!next.done) yield await nextBatch();
  }
  const isBulk = !next.done;
  if (isBulk) await connection.query(checkKeys(false));
  await pipeline(
    batches,
    connection.query(copyFrom(`COPY "${model}" ("${columns.join('", "')}") FROM STDIN (FORMAT binary)`)),
  );
  if (isBulk) await connection.query(checkKeys(true));
}
