import { OntomicsError } from '../base/OntomicsError.js';
import { parameterOf, withParameter } from './storeUrl.js';
import { withSession } from './withSession.js';

/** By itself pg verifies the certificate in every mode, which `psql` does not. */
function withSslOfLibpq(given: string): string {
  const mode = parameterOf(given, 'sslmode') ?? process.env.PGSSLMODE;
  if (!mode || mode === 'disable') return given;
  const authority = parameterOf(given, 'sslrootcert') ?? process.env.PGSSLROOTCERT;
  const url = withParameter(withParameter(given, 'sslmode', mode), 'sslrootcert', authority);
  const differs = ['prefer', 'require'].includes(mode) || (mode === 'verify-ca' && authority);
  return differs ? withParameter(url, 'uselibpqcompat', 'true') : url;
}

/** The schema of the role's store, or else the one in which it would create a table. */
async function findSchema(url: string): Promise<string> {
  const { rows } = await withSession(url, (client) =>
    client.query<{ schema: string | null }>(`
      SELECT coalesce((SELECT nspname FROM pg_class t JOIN pg_namespace n ON n.oid = relnamespace
                       WHERE t.oid = to_regclass('"MatrixBlock"') AND has_table_privilege(t.oid, 'SELECT')),
                      (SELECT current_schema() WHERE has_schema_privilege(current_schema(), 'CREATE'))) AS schema`),
  );
  if (rows[0].schema) return rows[0].schema;
  throw new OntomicsError(
    'SETUP',
    'This database role has no schema in which it may create tables. ' +
      'Have one made with `CREATE SCHEMA AUTHORIZATION name_of_the_role`.',
  );
}

/** The address of the store in a database that someone else runs. */
export async function resolveStoreUrl(databaseUrl: string): Promise<string> {
  const url = withSslOfLibpq(databaseUrl);
  return withParameter(url, 'ontomics_schema', await findSchema(url));
}
