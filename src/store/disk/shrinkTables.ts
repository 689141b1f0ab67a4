// A delete only marks rows, and VACUUM gives the system no more than the empty end of a file.
import pg from 'pg';
import type { Disk } from './Disk.js';
import { LOG_FILE_BYTES, MEBIBYTE, type Reserve } from './Reserve.js';

const PAGE_BYTES = 8192;
/** PostgreSQL keeps long values in a table's TOAST table, in chunks of this size, four to a page. */
const CHUNK_BYTES = 1996;
const CHUNKS_PER_PAGE = 4;
const ROW_OVERHEAD_BYTES = 32;
/** A table is worth shrinking if that frees at least this much, and a fifth where it must be copied. */
const LEAST_GAIN_BYTES = 2 * MEBIBYTE;
const MOST_KEPT_SHARE = 0.8;
/** The tables that may be too large to copy, each with the column that makes it so. */
const BULK_COLUMNS: Partial<Record<string, string>> = { MatrixBlock: 'values', UploadChunk: 'bytes' };

interface Measures {
  toast: string;
  bytes: number;
  /** An estimate of what it would take without its gaps. */
  liveBytes: number;
}

async function measure(client: pg.Client, table: string): Promise<Measures> {
  const { rows } = await client.query<Measures>(
    `SELECT t.reltoastrelid::regclass::text AS toast, pg_total_relation_size(t.oid)::float8 AS bytes,
            least(1, greatest(t.reltuples, 0) * (${ROW_OVERHEAD_BYTES} + width) / greatest(pg_relation_size(t.oid), 1))
              * (pg_relation_size(t.oid) + pg_indexes_size(t.oid))
              + greatest(toast.reltuples, 0) * ${PAGE_BYTES / CHUNKS_PER_PAGE} AS "liveBytes"
     FROM pg_class t LEFT JOIN pg_class toast ON toast.oid = t.reltoastrelid,
          LATERAL (SELECT coalesce(sum(avg_width), 0) AS width FROM pg_stats
                   WHERE schemaname = current_schema() AND tablename = t.relname) widths
     WHERE t.oid = $1::regclass`,
    [pg.escapeIdentifier(table)],
  );
  return rows[0];
}

/** Writes the values at the end of a table's file anew, which puts them into its gaps. It needs no free space. */
async function moveIntoGaps(client: pg.Client, disk: Disk, name: string, measures: Measures): Promise<void> {
  const [table, column] = [name, BULK_COLUMNS[name]!].map(pg.escapeIdentifier);
  const { toast, bytes, liveBytes } = measures;
  // SQL does not say which row a chunk belongs to, so they are matched by their transaction and their first bytes.
  const { rows } = await client.query<{ place: string; size: number }>(
    `WITH last AS (SELECT chunk_id, max(ctid) AS place FROM ${toast} WHERE ctid >= $1::tid GROUP BY 1)
     SELECT t.ctid AS place, length(t.${column}) AS size
     FROM last JOIN ${toast} chunk USING (chunk_id)
     JOIN ${table} t ON t.xmin = chunk.xmin AND substring(t.${column} FOR ${CHUNK_BYTES}) = chunk.chunk_data
     WHERE chunk.chunk_seq = 0 GROUP BY 1, 2 ORDER BY max(last.place) DESC`,
    [`(${Math.ceil(liveBytes / PAGE_BYTES)},0)`],
  );
  // Each page also holds the chunks' headers, and a value that found no gap would go to the end again.
  let gaps = 0.95 * (bytes - liveBytes);
  let unpaced = 0;
  for (const { place, size } of rows) {
    if ((gaps -= size) < 0) break;
    await client.query(`UPDATE ${table} SET ${column} = ${column} || ''::bytea WHERE ctid = $1`, [place]);
    if ((unpaced += size) < LOG_FILE_BYTES / 4) continue;
    await disk.paceLog((statement) => client.query(statement));
    unpaced = 0;
  }
  await client.query(`VACUUM ${table}`);
}

/** Gives the system back the space of the rows that were deleted from a local cluster's tables, once they are vacuumed. */
export async function shrinkTables(client: pg.Client, disk: Disk, reserve: Reserve, tables: string[]): Promise<void> {
  for (const table of tables) {
    await disk.paceLog((statement) => client.query(statement));
    const measures = await measure(client, table);
    const { bytes, liveBytes } = measures;
    if (bytes - liveBytes < LEAST_GAIN_BYTES) continue;
    const fitsCopy = liveBytes < (await reserve.freeBytes()) - LOG_FILE_BYTES;
    if (table in BULK_COLUMNS) await moveIntoGaps(client, disk, table, measures);
    else if (fitsCopy && liveBytes < MOST_KEPT_SHARE * bytes)
      await client.query(`VACUUM FULL ${pg.escapeIdentifier(table)}`);
  }
}
