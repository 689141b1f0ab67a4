import type pg from 'pg';
import { to as copyTo } from 'pg-copy-streams';
import { sum } from '../base/collections.js';

// The framing of one field in COPY's binary format: file header, field count and field length; then the end mark.
const LEADING_BYTES = 19 + 2 + 4;
const TRAILING_BYTES = 2;
const ALIGNED_START = 32;

/**
 * The single bytea value that a query selects, or null if it selects no row. Binary COPY is about six times as fast
 * as SELECT, but takes no parameters: never put a user's text in the query.
 */
export async function readBytes(pool: pg.Pool, query: string): Promise<Buffer | null> {
  const client = await pool.connect();
  try {
    const pieces = (await client.query(copyTo(`COPY (${query}) TO STDOUT (FORMAT binary)`)).toArray()) as Buffer[];
    // The value starts at a multiple of 8 in a buffer outside Node's pool, so it can be viewed and moved without a copy.
    let end = ALIGNED_START - LEADING_BYTES;
    const bytes = Buffer.allocUnsafeSlow(end + sum(pieces.map(({ length }) => length)));
    for (const piece of pieces) end += piece.copy(bytes, end);
    return end > ALIGNED_START ? bytes.subarray(ALIGNED_START, -TRAILING_BYTES) : null;
  } finally {
    client.release();
  }
}
