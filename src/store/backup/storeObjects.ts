import pg from 'pg';
import type { Migration } from '../migrations.js';
import type { TableEntry } from './backupFormat.js';

const NAMING = /(?:CREATE (?:OR REPLACE )?(?:TABLE|TYPE|FUNCTION)|RENAME TO)\s+(?:IF NOT EXISTS\s+)?"?(\w+)/gi;

/** The database may hold other programs' objects too. The store's own are those that its migrations name. */
function namesIn(migrations: Migration[]): string[] {
  return migrations.flatMap(({ sql }) => [...sql.matchAll(NAMING)].map(([, name]) => name));
}

export function identifiers(names: string[]): string {
  return names.map(pg.escapeIdentifier).join(', ');
}

/** The tables of a store that has had these migrations, as the database describes them now. */
export async function storeTables(client: pg.ClientBase, migrations: Migration[]): Promise<TableEntry[]> {
  const { rows } = await client.query<TableEntry>(
    `SELECT t.relname AS name, array_agg(c.attname::text ORDER BY c.attnum) AS columns,
            json_strip_nulls(json_object_agg(
              c.attname, pg_sequence_last_value(pg_get_serial_sequence(t.oid::regclass::text, c.attname)))) AS sequences
     FROM pg_class t JOIN pg_attribute c ON c.attrelid = t.oid
     WHERE t.relkind = 'r' AND t.relname = ANY($1) AND pg_table_is_visible(t.oid)
       AND c.attnum > 0 AND NOT c.attisdropped AND c.attgenerated = ''
     GROUP BY t.relname ORDER BY t.relname`,
    [namesIn(migrations)],
  );
  return rows;
}

/** Removes all that these migrations made, and their record. It fails if anything else depends on them. */
export async function dropStore(client: pg.ClientBase, migrations: Migration[]): Promise<void> {
  const tables = await storeTables(client, migrations);
  await client.query(`DROP TABLE _prisma_migrations, ${identifiers(tables.map(({ name }) => name))}`);
  const { rows } = await client.query<{ statement: string }>(
    `SELECT 'DROP FUNCTION ' || oid::regprocedure AS statement FROM pg_proc
     WHERE proname = ANY($1) AND pronamespace = quote_ident(current_schema())::regnamespace
     UNION ALL
     SELECT 'DROP TYPE ' || oid::regtype FROM pg_type
     WHERE typname = ANY($1) AND typnamespace = quote_ident(current_schema())::regnamespace`,
    [namesIn(migrations)],
  );
  for (const { statement } of rows) await client.query(statement);
}

/** Does the work with these tables' foreign keys lifted, and then checks each of them in one pass. */
export async function withoutForeignKeys(
  client: pg.ClientBase,
  tables: string[],
  work: () => Promise<void>,
): Promise<void> {
  const { rows: keys } = await client.query<{ drop: string; add: string }>(
    `SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
            format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
     FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY($1::regclass[]) ORDER BY oid`,
    [tables.map(pg.escapeIdentifier)],
  );
  for (const { drop } of keys) await client.query(drop);
  await work();
  // In their first order, which is the order in which a delete cascades.
  for (const { add } of keys) await client.query(add);
}
