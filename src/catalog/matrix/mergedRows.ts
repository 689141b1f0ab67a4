import { indexOfEach } from '../../base/collections.js';
import type { StoredValues } from '../../store/matrixBlocks.js';
import type { StoredRow } from './mergeRows.js';
import type { ResolvedRow } from './resolveRows.js';

export interface MergedRow extends StoredRow {
  /** The dataset's rows that it stands for, its own included. */
  sources: number[];
}

interface Merging {
  /** Rows of one key become one row. A row whose key is null is passed over. */
  keyOf: (row: ResolvedRow) => number | null;
  merge: (rows: StoredRow[]) => StoredRow;
  /** For each column, the samples whose values are added up in it. */
  columns: readonly (readonly number[])[];
}

function createColumnReader(columns: Merging['columns']): (whole: StoredValues, into: Float64Array) => Float64Array {
  const samples = Int32Array.from(columns.flat());
  if (samples.length === columns.length) {
    return (whole, into) => {
      for (let column = 0; column < samples.length; column++) into[column] = whole[samples[column]];
      return into;
    };
  }
  const columnOf = Int32Array.from(columns.flatMap((summed, column) => summed.map(() => column)));
  return (whole, into) => {
    into.fill(0);
    for (let index = 0; index < samples.length; index++) into[columnOf[index]] += whole[samples[index]];
    return into;
  };
}

/** A row for each key, as soon as the last of its stored rows has been read. The next row overwrites its values. */
export async function* mergedRows(
  stored: AsyncIterable<StoredValues>,
  rows: readonly ResolvedRow[],
  { keyOf, merge, columns }: Merging,
): AsyncGenerator<MergedRow> {
  const keys = rows.map(keyOf);
  const lastOfKey = indexOfEach(keys);
  const incomplete = new Map<number, StoredRow[]>();
  const read = createColumnReader(columns);
  const reused = new Float64Array(columns.length);
  let next = 0;
  for await (const whole of stored) {
    const { position, label, gene } = rows[next];
    const key = keys[next];
    const isLast = lastOfKey.get(key) === next++;
    if (key === null) continue;
    const values = read(whole, isLast ? reused : new Float64Array(columns.length));
    const geneRows = [{ labels: [label], position, gene, values }, ...(incomplete.get(key) ?? [])];
    if (isLast) {
      incomplete.delete(key);
      yield Object.assign(geneRows.length > 1 ? merge(geneRows) : geneRows[0], {
        sources: geneRows.map((row) => row.position),
      });
    } else {
      incomplete.set(key, geneRows);
    }
  }
}
