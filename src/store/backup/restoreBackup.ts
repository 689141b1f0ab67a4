import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import pg from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import { OntomicsError } from '../../base/OntomicsError.js';
import {
  appliedMigrations,
  applyMigrations,
  findUnknown,
  type Migration,
  MIGRATION_LOCK,
  readMigrations,
  recordedIn,
} from '../migrations.js';
import { withSession } from '../withSession.js';
import { damagedBackup, type Manifest } from './backupFormat.js';
import { type Contents, countContents } from './countContents.js';
import { type Backup, openBackup } from './openBackup.js';
import { dropStore, identifiers, storeTables, withoutForeignKeys } from './storeObjects.js';

/** A store with rows only here holds no one's work: a server needs a token first, and failed imports leave traces. */
const INCIDENTAL_TABLES = ['Token', 'Task', 'Import', 'Upload', 'UploadChunk'];

export interface Restoration extends Contents {
  /** When the backup was taken. */
  createdAt: string;
  /** The store had tokens, which it kept instead of the backup's. */
  keptTokens: boolean;
}

function migrationsOf({ migrations, programVersion }: Manifest, known: Migration[]): Migration[] {
  const unknown = findUnknown(migrations, known);
  if (!unknown) return recordedIn(migrations, known);
  throw new OntomicsError(
    'SETUP',
    `The backup is from Ontomics ${programVersion}, with a migration that this program does not know ` +
      `(${unknown.name}). Nothing was restored; upgrade Ontomics.`,
  );
}

async function requireEmpty(client: pg.Client, tables: string[]): Promise<void> {
  const holdings = tables
    .filter((table) => !INCIDENTAL_TABLES.includes(table))
    .map((table) => `EXISTS (SELECT FROM ${pg.escapeIdentifier(table)})`);
  const unfinished = `EXISTS (SELECT FROM "Task" WHERE status IN ('QUEUED', 'RUNNING'))`;
  const { rowCount } = await client.query(`SELECT WHERE ${[...holdings, unfinished].join(' OR ')}`);
  if (rowCount === 0) return;
  throw new OntomicsError(
    'IN_USE',
    'This store is not empty, and was left untouched. Restore into a new database or data folder.',
  );
}

/** Clears away the empty store that a first start has made, and returns its tokens, if any, as JSON. */
async function clearEmptyStore(client: pg.Client, migrations: Migration[]): Promise<string | null> {
  if ((await appliedMigrations(client, migrations)).length === 0) return null;
  await applyMigrations(client, migrations);
  const tables = (await storeTables(client, migrations)).map(({ name }) => name);
  // First without the lock, which would hold up everyone who uses a store that is not empty.
  await requireEmpty(client, tables);
  await client.query(`LOCK TABLE "Task", ${identifiers(tables)}`);
  await requireEmpty(client, tables);
  const { rows } = await client.query<{ tokens: string | null }>('SELECT json_agg(t)::text AS tokens FROM "Token" t');
  await dropStore(client, migrations);
  return rows[0].tokens;
}

async function replaceTokens(client: pg.Client, tokens: string): Promise<void> {
  await client.query('DELETE FROM "Token"');
  await client.query('INSERT INTO "Token" SELECT * FROM json_populate_recordset(NULL::"Token", $1)', [tokens]);
  await client.query(`SELECT setval(pg_get_serial_sequence('"Token"', 'id'), max(id)) FROM "Token"`);
}

async function loadTables(client: pg.Client, { manifest, reader }: Backup, migrations: Migration[]): Promise<void> {
  const tables = (await storeTables(client, migrations)).map(({ name }) => name);
  if (identifiers(manifest.tables.map(({ name }) => name)) !== identifiers(tables)) {
    throw damagedBackup('its tables are not those of its version');
  }
  await withoutForeignKeys(client, tables, async () => {
    for (const { name, columns, sequences } of manifest.tables) {
      const table = pg.escapeIdentifier(name);
      const copy = `COPY ${table} (${identifiers(columns)}) FROM STDIN (FORMAT binary, FREEZE)`;
      await pipeline(reader.part(), client.query(copyFrom(copy)));
      for (const [column, last] of Object.entries(sequences)) {
        await client.query('SELECT setval(pg_get_serial_sequence($1, $2), $3)', [table, column, last]);
      }
    }
    await reader.finish();
  });
  await client.query(`ANALYZE ${identifiers(tables)}`);
}

async function restore(client: pg.Client, backup: Backup): Promise<Restoration> {
  const migrations = await readMigrations();
  const ofBackup = await backup.use(() => migrationsOf(backup.manifest, migrations));
  await client.query('BEGIN');
  await client.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
  const tokens = await clearEmptyStore(client, migrations);
  await applyMigrations(client, ofBackup);
  await backup.use(() => loadTables(client, backup, ofBackup));
  await applyMigrations(client, migrations);
  if (tokens) await replaceTokens(client, tokens);
  await client.query(
    `UPDATE "Task" SET status = 'QUEUED', progress = 0, step = NULL, "startedAt" = NULL WHERE status = 'RUNNING'`,
  );
  const contents = await countContents(client);
  await client.query('COMMIT');
  return { ...contents, createdAt: backup.manifest.createdAt, keptTokens: tokens !== null };
}

/**
 * Fills an empty store from a backup, in one transaction. The tables are made as they were at the backup's version,
 * and then migrated. Work that was unfinished is queued again.
 */
export async function restoreBackup(url: string, input: Readable): Promise<Restoration> {
  const backup = await openBackup(input);
  return withSession(url, (client) => restore(client, backup));
}
