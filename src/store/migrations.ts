import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type pg from 'pg';
import { OntomicsError } from '../base/OntomicsError.js';
import { packagePath } from '../base/packageFiles.js';

// The lock and the table are Prisma Migrate's, so `prisma migrate deploy` works on the same database.
export const MIGRATION_LOCK = 72707369;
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

export interface MigrationRecord {
  name: string;
  checksum: string;
}

export interface Migration extends MigrationRecord {
  sql: string;
}

/** This program's migrations, in order. */
export async function readMigrations(): Promise<Migration[]> {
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

/** The first of the records that is none of the migrations. */
export function findUnknown(records: MigrationRecord[], migrations: Migration[]): MigrationRecord | undefined {
  return records.find(
    ({ name, checksum }) => !migrations.some((known) => known.name === name && known.checksum === checksum),
  );
}

export function recordedIn(records: MigrationRecord[], migrations: Migration[]): Migration[] {
  return migrations.filter(({ name }) => records.some((record) => record.name === name));
}

/** Those of the migrations that a database has had. One that has had any other is refused. */
export async function appliedMigrations(
  client: pg.ClientBase | pg.Pool,
  migrations: Migration[],
): Promise<Migration[]> {
  const history = await client.query(`SELECT WHERE to_regclass('_prisma_migrations') IS NOT NULL`);
  if (history.rowCount === 0) return [];
  const { rows: applied } = await client.query<MigrationRecord>(
    'SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL',
  );
  const unknown = findUnknown(applied, migrations);
  if (unknown) {
    throw new OntomicsError(
      'SETUP',
      `This store has a migration that this program does not know (${unknown.name}). ` +
        'It was left untouched; upgrade Ontomics, or use another store.',
    );
  }
  return recordedIn(applied, migrations);
}

/** Applies those of the migrations that the database lacks, within the caller's transaction. */
export async function applyMigrations(client: pg.ClientBase, migrations: Migration[]): Promise<void> {
  const applied = await appliedMigrations(client, migrations);
  if (applied.length === 0) await client.query(CREATE_HISTORY);
  for (const { name, checksum, sql } of migrations.filter((migration) => !applied.includes(migration))) {
    await client.query(sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES (gen_random_uuid(), $1, $2, now(), 1)`,
      [checksum, name],
    );
  }
}
