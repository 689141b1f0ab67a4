import { listed, quote } from '../../base/wording.js';
import type { Hdf5File } from './Hdf5File.js';

export type Tables = Map<string, { path: string; genes: string }>;

const VALUES_TO_TELL = 100_000;
/** RNA velocity keeps parts of the counts in these layers. */
const PARTIAL_COUNTS = /^((un)?spliced|ambiguous|nascent|mature)$/i;

async function firstValues(hdf5: Hdf5File, path: string): Promise<Float64Array> {
  const { shape } = (await hdf5.describe(path))!;
  if (shape?.length === 2) {
    const width = Math.min(shape[1], VALUES_TO_TELL);
    const height = Math.min(shape[0], Math.floor(VALUES_TO_TELL / width));
    return width * height > 0 ? hdf5.numbers(path, [0, height], [0, width]) : new Float64Array();
  }
  const [length = 0] = (await hdf5.describe(`${path}/data`))?.shape ?? [];
  return length > 0 ? hdf5.numbers(`${path}/data`, [0, Math.min(length, VALUES_TO_TELL)]) : new Float64Array();
}

/**
 * The matrix of an h5ad file to read by default: the first, unless it is standardised and counts lie beside it.
 * Standardising takes away each gene's level and spread, and with them the fold changes.
 */
export async function chooseTable(hdf5: Hdf5File, tables: Tables): Promise<{ chosen: string; notes: string[] }> {
  const [first, ...others] = tables.keys();
  const valuesOf = (name: string): Promise<Float64Array> => firstValues(hdf5, tables.get(name)!.path);
  const values = await valuesOf(first);
  if (values.filter((value) => value < 0).length <= 0.2 * values.length) return { chosen: first, notes: [] };

  const finding = `${quote(first)} is standardised or centred, as its negative values show`;
  const namedAsCounts = others.filter((name) => /count|umi/i.test(name));
  for (const name of new Set([...namedAsCounts, ...others.filter((other) => !PARTIAL_COUNTS.test(other))])) {
    const candidate = await valuesOf(name);
    if (candidate.some((value) => value > 1) && candidate.every((value) => value >= 0 && Number.isInteger(value))) {
      return { chosen: name, notes: [`${finding}, so the counts in ${quote(name)} were read.`] };
    }
  }
  const advice = others.length > 0 ? ` No counts are in ${listed(others)}.` : '';
  return { chosen: first, notes: [`${finding}, so its differences are not fold changes.${advice}`] };
}
