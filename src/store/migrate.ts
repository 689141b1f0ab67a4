import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Logger, runMigrations } from 'graphile-worker';
import type pg from 'pg';
import { OntomicsError } from '../OntomicsError.js';
import { packagePath } from '../packageFiles.js';

// The lock and the table are Prisma Migrate's, so `prisma migrate deploy` works on the same database.
const MIGRATION_LOCK = 72707369;
const CREATE_HISTORY = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

interface Migration {
  name: string;
  checksum: string;
  sql: string;
}

async function readMigrations(): Promise<Migration[]> {
  const folder = packagePath('prisma/migrations');
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    names.sort().map(async (name) => {
      const sql = await readFile(join(folder, name, 'migration.sql'), 'utf8');
      return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') };
    }),
  );
}

async function applyPending(client: pg.PoolClient, migrations: Migration[]): Promise<void> {
  await client.query('BEGIN');
  await client.query(CREATE_HISTORY);
  const { rows: applied } = await client.query<Omit<Migration, 'sql'>>(
    'SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL',
  );
  const foreign = applied.find(({ checksum }) => !migrations.some((known) => known.checksum === checksum));
  if (foreign) {
    throw new OntomicsError(
      'SETUP',
      `This store has a migration that this program does not know (${foreign.name}). ` +
        'It was left untouched; upgrade Ontomics, or use another store.',
    );
  }
  for (const { name, checksum, sql } of migrations) {
    if (applied.some((migration) => migration.name === name)) continue;
    await client.query(sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES (gen_random_uuid(), $1, $2, now(), 1)`,
      [checksum, name],
    );
  }
  await client.query('COMMIT');
}

/** Brings the database up to date. Prisma's own engine is a download that may fail, so it is not used. */
export async function migrate(pool: pg.Pool): Promise<void> {
  const client = await pool.connect().catch((error: NodeJS.ErrnoException) => {
    throw new OntomicsError('SETUP', `Cannot connect to PostgreSQL: ${error.message || error.code}`);
  });
  try {
    await client.query('SELECT pg_advisory_lock($1)', [MIGRATION_LOCK]);
    await applyPending(client, await readMigrations());
    await runMigrations({ pgPool: pool, logger: new Logger(() => () => undefined) });
  } finally {
    // Closing the connection frees the lock and rolls back a failure.
    client.release(true);
  }
}
