import { indexOfEach } from '../../base/collections.js';
import type { StoredValues } from '../../store/matrixBlocks.js';
import type { StoredRow } from './mergeRows.js';
import type { ResolvedRow } from './resolveRows.js';

export interface MergedRow extends StoredRow {
  /** The dataset's rows that it stands for, its own included. */
  sources: number[];
}

/** Rows of one key become one row. A row whose key is null is passed over. */
export class RowKeys {
  /** How many keys there are. */
  readonly count: number;
  readonly isLastOfKey: boolean[];

  constructor(readonly ofRow: readonly (number | null)[]) {
    const lastOfKey = indexOfEach(ofRow);
    this.count = lastOfKey.size - Number(lastOfKey.has(null));
    this.isLastOfKey = ofRow.map((key, row) => lastOfKey.get(key) === row);
  }
}

interface Merging {
  keys: RowKeys;
  merge: (rows: StoredRow[]) => StoredRow;
  sampleCount: number;
  /** For each column, the samples whose values are added up in it. */
  columns: readonly (readonly number[])[];
}

type ColumnReader = (block: StoredValues, start: number, into: Float64Array) => Float64Array;

function createColumnReader(columns: Merging['columns']): ColumnReader {
  const samples = Int32Array.from(columns.flat());
  if (samples.length === columns.length) {
    return (block, start, into) => {
      for (let column = 0; column < samples.length; column++) into[column] = block[start + samples[column]];
      return into;
    };
  }
  const columnOf = Int32Array.from(columns.flatMap((summed, column) => summed.map(() => column)));
  return (block, start, into) => {
    into.fill(0);
    for (let index = 0; index < samples.length; index++) into[columnOf[index]] += block[start + samples[index]];
    return into;
  };
}

/** A row for each key, as soon as the last of its stored rows has been read. The next row overwrites its values. */
export async function* mergedRows(
  blocks: AsyncIterable<StoredValues>,
  rows: readonly ResolvedRow[],
  { keys, merge, sampleCount, columns }: Merging,
): AsyncGenerator<MergedRow> {
  const incomplete = new Map<number, StoredRow[]>();
  const read = createColumnReader(columns);
  const reused = new Float64Array(columns.length);
  let next = 0;
  for await (const block of blocks) {
    for (let start = 0; start < block.length; start += sampleCount, next++) {
      const key = keys.ofRow[next];
      if (key === null) continue;
      const { position, label, gene } = rows[next];
      const isLast = keys.isLastOfKey[next];
      const values = read(block, start, isLast ? reused : new Float64Array(columns.length));
      const row = { labels: [label], position, gene, values, sources: [position] };
      const earlier = incomplete.get(key);
      if (!isLast) {
        incomplete.set(key, [row, ...(earlier ?? [])]);
      } else if (earlier) {
        incomplete.delete(key);
        const geneRows = [row, ...earlier];
        yield Object.assign(merge(geneRows), { sources: geneRows.map((each) => each.position) });
      } else {
        yield row;
      }
    }
  }
}
