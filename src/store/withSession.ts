import pg from 'pg';
import { OntomicsError } from '../base/OntomicsError.js';
import { OLDEST_MAJOR_VERSION } from './cluster/findPrograms.js';
import { SESSION_SETTINGS } from './sessionSettings.js';
import { parameterOf } from './storeUrl.js';

const CONNECT_PATIENCE_MS = 30_000;

async function requireSuitable(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ major: number; encoding: string }>(
    `SELECT current_setting('server_version_num')::int / 10000 AS major, getdatabaseencoding() AS encoding`,
  );
  const [{ major, encoding }] = rows;
  if (major < OLDEST_MAJOR_VERSION) {
    throw new OntomicsError('SETUP', `Ontomics needs PostgreSQL ${OLDEST_MAJOR_VERSION} or later; this is ${major}.`);
  }
  if (encoding !== 'UTF8') {
    const cure = 'Make one with `createdb --encoding=UTF8 --template=template0`.';
    throw new OntomicsError('SETUP', `Ontomics needs a UTF-8 database; this one is ${encoding}. ${cure}`);
  }
}

/**
 * Works on a whole store, over a connection of its own that has no time limits. Its closing frees its locks, and rolls
 * back whatever was not committed.
 */
export async function withSession<Result>(url: string, work: (client: pg.Client) => Promise<Result>): Promise<Result> {
  const client = new pg.Client({
    connectionString: url,
    application_name: 'ontomics',
    connectionTimeoutMillis: CONNECT_PATIENCE_MS,
  });
  let breakage: Error | undefined;
  client.on('error', (error) => (breakage ??= error));
  await client.connect().catch((error: NodeJS.ErrnoException) => {
    throw new OntomicsError('SETUP', `Cannot connect to PostgreSQL: ${error.message || error.code}`);
  });
  try {
    await requireSuitable(client);
    await client.query('SET statement_timeout = 0; SET lock_timeout = 0; SET idle_in_transaction_session_timeout = 0');
    await client.query(SESSION_SETTINGS);
    const schema = parameterOf(url, 'ontomics_schema');
    if (schema) await client.query(`SET search_path = ${pg.escapeIdentifier(schema)}`);
    return await work(client);
  } catch (error) {
    if (error instanceof pg.DatabaseError) throw new OntomicsError('SETUP', `PostgreSQL said: ${error.message}`);
    throw breakage ? new OntomicsError('SETUP', `The connection to PostgreSQL broke: ${breakage.message}`) : error;
  } finally {
    await client.end();
  }
}
