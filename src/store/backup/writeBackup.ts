import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { constants, createGzip } from 'node:zlib';
import pg from 'pg';
import { to as copyTo } from 'pg-copy-streams';
import { OntomicsError } from '../../base/OntomicsError.js';
import { PROGRAM_VERSION } from '../../base/packageFiles.js';
import { appliedMigrations, MIGRATION_LOCK, readMigrations } from '../migrations.js';
import { withSession } from '../withSession.js';
import { encodePart, type Manifest, SIGNATURE } from './backupFormat.js';
import { type Contents, countContents } from './countContents.js';
import { identifiers, storeTables } from './storeObjects.js';

/** Opens a snapshot. No migration can be under way at its start, and its locks on the tables keep out later ones. */
async function openSnapshot(client: pg.Client): Promise<Manifest> {
  await client.query('SELECT pg_advisory_lock($1)', [MIGRATION_LOCK]);
  await client.query('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY');
  const migrations = await appliedMigrations(client, await readMigrations());
  if (migrations.length === 0) throw new OntomicsError('SETUP', 'This database holds no Ontomics store to back up.');
  const tables = await storeTables(client, migrations);
  await client.query(`LOCK TABLE ${identifiers(tables.map(({ name }) => name))} IN ACCESS SHARE MODE`);
  await client.query('SELECT pg_advisory_unlock($1)', [MIGRATION_LOCK]);
  return {
    programVersion: PROGRAM_VERSION,
    createdAt: new Date().toISOString(),
    migrations: migrations.map(({ name, checksum }) => ({ name, checksum })),
    tables,
  };
}

async function* encodeStore(client: pg.Client, manifest: Manifest): AsyncGenerator<Buffer> {
  yield SIGNATURE;
  yield* encodePart([Buffer.from(JSON.stringify(manifest))]);
  for (const { name, columns } of manifest.tables) {
    const table = `${pg.escapeIdentifier(name)} (${identifiers(columns)})`;
    yield* encodePart(client.query(copyTo(`COPY ${table} TO STDOUT (FORMAT binary)`)));
  }
}

/** Streams a store as it is at one moment, while others go on using it. An older store is not migrated. */
export function writeBackup(url: string, output: Writable): Promise<Contents> {
  return withSession(url, async (client) => {
    const manifest = await openSnapshot(client);
    const contents = await countContents(client);
    await pipeline(
      encodeStore(client, manifest),
      createGzip({ level: constants.Z_BEST_SPEED, chunkSize: 2 ** 18 }),
      output,
    );
    return contents;
  });
}
