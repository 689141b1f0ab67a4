import { sqlQuery } from './TestServer.js';

/** A digest of each table's rows, whatever their order, and each sequence's value. */
export async function storeContents(url) {
  const tables = await sqlQuery(
    url,
    `SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^_prisma'`,
  );
  const digests = tables.map(
    ({ tablename }) =>
      `SELECT '${tablename}' AS name, md5(string_agg(md5(t::text), '' ORDER BY md5(t::text))) AS value FROM "${tablename}" t`,
  );
  const sequences = `SELECT sequencename::text AS name, last_value::text AS value FROM pg_sequences WHERE schemaname = 'public'`;
  const rows = await sqlQuery(url, [sequences, ...digests].join(' UNION ALL '));
  return Object.fromEntries(rows.map(({ name, value }) => [name, value]));
}
