import { type Sql, sql } from '../pagedList.js';
import { type Database, diskOf } from '../Store.js';

/** Deletes rows a few at a time. A delete logs every page that it touches, which is as much as it will free. */
export async function deleteInSteps(db: Database, table: Sql, where: Sql, rowsPerStep: number): Promise<void> {
  const step = sql`DELETE FROM ${table} WHERE ctid = ANY(ARRAY(SELECT ctid FROM ${table} WHERE ${where} LIMIT ${rowsPerStep}))`;
  while ((await db.$executeRaw(step)) > 0) await diskOf(db).paceLog((statement) => db.$executeRawUnsafe(statement));
}
