import { buffer } from 'node:stream/consumers';
import type pg from 'pg';
import { to as copyTo } from 'pg-copy-streams';

// The framing of one field in COPY's binary format: file header, field count and field length; then the end mark.
const LEADING_BYTES = 19 + 2 + 4;
const TRAILING_BYTES = 2;

/**
 * The single bytea value that a query selects, or null if it selects no row. Binary COPY is about six times as fast
 * as SELECT, but takes no parameters: never put a user's text in the query.
 */
export async function readBytes(pool: pg.Pool, query: string): Promise<Buffer | null> {
  const client = await pool.connect();
  try {
    const bytes = await buffer(client.query(copyTo(`COPY (${query}) TO STDOUT (FORMAT binary)`)));
    return bytes.length > LEADING_BYTES ? bytes.subarray(LEADING_BYTES, -TRAILING_BYTES) : null;
  } finally {
    client.release();
  }
}
