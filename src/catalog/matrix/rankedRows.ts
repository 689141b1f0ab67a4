import { rankWithinColumns } from '../../methods/normalization/rankWithinColumns.js';
import type { MergedRow } from './mergedRows.js';

/** Ranks need whole samples, so the requested rows are held. All of them are ranked, whichever are kept. */
export async function* rankedRows(
  rows: AsyncIterable<MergedRow>,
  { keep, isRequested }: Record<'keep' | 'isRequested', (row: MergedRow) => boolean>,
): AsyncGenerator<MergedRow> {
  const toRank: Float64Array[] = [];
  const kept: MergedRow[] = [];
  for await (const row of rows) {
    const isKept = keep(row);
    if (isRequested(row)) {
      toRank.push((row.values = row.values.slice()));
      if (isKept) kept.push(row);
    } else if (isKept) {
      yield row;
    }
  }
  rankWithinColumns(toRank);
  yield* kept;
}
