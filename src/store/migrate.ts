import { Logger, runMigrations } from 'graphile-worker';
import pg from 'pg';
import { applyMigrations, MIGRATION_LOCK, readMigrations } from './migrations.js';
import { schemasOf } from './storeUrl.js';
import { withSession } from './withSession.js';

/** Without its history, graphile-worker would try to create the schema, which takes a right to the whole database. */
async function prepareQueue(client: pg.Client, schema: string): Promise<void> {
  await client.query(`
    CREATE TABLE IF NOT EXISTS ${pg.escapeIdentifier(schema)}.migrations (
      id int PRIMARY KEY, ts timestamptz NOT NULL DEFAULT now(), breaking boolean NOT NULL DEFAULT false)`);
}

/** Brings the database up to date. Prisma's own engine is a download that may fail, so it is not used. */
export function migrate(pool: pg.Pool): Promise<void> {
  const url = pool.options.connectionString!;
  const { tables, queue } = schemasOf(url);
  return withSession(url, async (client) => {
    await client.query('SELECT pg_advisory_lock($1)', [MIGRATION_LOCK]);
    await client.query('BEGIN');
    await applyMigrations(client, await readMigrations());
    if (queue === tables) await prepareQueue(client, queue);
    await client.query('COMMIT');
    await runMigrations({ pgPool: pool, schema: queue, logger: new Logger(() => () => undefined) });
  });
}
