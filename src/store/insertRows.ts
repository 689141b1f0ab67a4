import type { Prisma } from '../generated/prisma/client.js';
import { connectionOf, type Database, diskOf } from './Store.js';

type Models = Prisma.TypeMap['model'];
export type NewRow<Model extends keyof Models> = Extract<
  Models[Model]['operations']['createMany']['args']['data'],
  unknown[]
>[number];

/** A socket takes this much at once, and so needs no attention while the next batch is made. */
const BATCH_CHARACTERS = 100_000;

/**
 * Inserts any number of rows, which must all have the same fields. One JSON parameter a batch is several times as
 * fast as `createMany`, and keeps every double exact. The database takes in one batch while the next is made.
 */
export async function insertRows<Model extends keyof Models>(
  transaction: Database,
  model: Model,
  rows: Iterable<NewRow<Model>>,
): Promise<void> {
  let columns: string | undefined;
  let batch = '';
  let writing: Promise<unknown> = Promise.resolve();
  const flush = async (): Promise<void> => {
    const insert = `INSERT INTO "${model}" (${columns}) SELECT ${columns} FROM json_populate_recordset(NULL::"${model}", $1)`;
    await diskOf(transaction).requireRoom();
    await writing;
    writing = connectionOf(transaction).query(insert, [`[${batch.slice(1)}]`]);
    // A failure is thrown by the next wait; until then it must not count as unhandled.
    writing.catch(() => undefined);
    batch = '';
  };
  for (const row of rows) {
    columns ??= `"${Object.keys(row).join('", "')}"`;
    batch += `,${JSON.stringify(row)}`;
    if (batch.length > BATCH_CHARACTERS) await flush();
  }
  if (batch) await flush();
  await writing;
}
