import { Logger, runMigrations } from 'graphile-worker';
import type pg from 'pg';
import { applyMigrations, MIGRATION_LOCK, readMigrations } from './migrations.js';
import { withSession } from './withSession.js';

/** Brings the database up to date. Prisma's own engine is a download that may fail, so it is not used. */
export function migrate(pool: pg.Pool): Promise<void> {
  return withSession(pool.options.connectionString!, async (client) => {
    await client.query('SELECT pg_advisory_lock($1)', [MIGRATION_LOCK]);
    await client.query('BEGIN');
    await applyMigrations(client, await readMigrations());
    await client.query('COMMIT');
    await runMigrations({ pgPool: pool, logger: new Logger(() => () => undefined) });
  });
}
