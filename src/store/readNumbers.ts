import type pg from 'pg';
import { readBytes } from './readBytes.js';

/**
 * Rows of numbers, with null for null, several times as fast as `SELECT` gives them. `columns` are SQL by name, and
 * `from` may end in a condition; as for `readBytes`, neither may hold a user's text. The rows come in no order.
 */
export async function readNumbers<Name extends string>(
  pool: pg.Pool,
  columns: Record<Name, string>,
  from: string,
): Promise<Record<Name, number | null>[]> {
  const names = Object.keys(columns) as Name[];
  const packed = names.map((name) => `float8send(coalesce((${columns[name]})::float8, 'NaN'))`).join(' || ');
  const bytes = await readBytes(pool, `SELECT coalesce(string_agg(${packed}, ''), '') FROM ${from}`);
  if (!bytes) return [];
  const values = new Float64Array(bytes.swap64().buffer, bytes.byteOffset, bytes.length / 8);
  const blank = Object.fromEntries(names.map((name) => [name, null])) as Record<Name, number | null>;
  const rows = [];
  for (let next = 0; next < values.length;) {
    const row = { ...blank };
    for (const name of names) row[name] = Number.isNaN(values[next++]) ? null : values[next - 1];
    rows.push(row);
  }
  return rows;
}
