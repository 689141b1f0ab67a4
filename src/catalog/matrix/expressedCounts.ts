import { compareText } from '../../base/collections.js';
import type { Progress } from '../../base/Progress.js';
import { createExpressionFilter } from '../../methods/normalization/expressionFilter.js';
import { countsAt, type HeldCounts, holdRow, sharedValues } from './HeldCounts.js';
import type { Ledger } from './Ledger.js';
import { effectiveSizes } from './librarySizes.js';
import type { MatrixSource } from './MatrixSource.js';
import type { StoredRow } from './mergeRows.js';

export interface CountedRow extends Omit<StoredRow, 'values'> {
  /** Its row of `counts`. */
  slot: number;
  /** Whether it passes the plan's gene filters. The others still inform the libraries and the variance trend. */
  requested: boolean;
}

export interface ExpressedCounts {
  /** In an order that does not depend on the file's. */
  rows: CountedRow[];
  counts: HeldCounts;
  ledger: Ledger;
}

/** Holds the genes that have counts enough for a test whose smallest group has so many columns. */
export async function expressedCounts(
  source: MatrixSource,
  smallestGroup: number,
  progress: Progress,
): Promise<ExpressedCounts> {
  const sizes = effectiveSizes((await source.libraries())!);
  const isExpressed = createExpressionFilter(sizes, smallestGroup);
  const columns = sizes.length;
  const counts = { columns, values: sharedValues(source.mergedRowCount() * columns, { isWide: false }) };
  const stored = source.storedRows(progress);
  const { ledger } = stored;
  const rows: CountedRow[] = [];
  for await (const row of stored.rows) {
    const { labels, position, gene, values } = row;
    if (!isExpressed(values)) {
      ledger.exclude('LOW_COUNT', position);
    } else if (missingShare(values) > source.plan.maxMissing) {
      ledger.exclude('TOO_MANY_MISSING', position);
    } else {
      holdRow(counts, rows.length, values);
      rows.push({ labels, position, gene, slot: rows.length, requested: source.isRequested(row) });
    }
  }
  const valuesOf = ({ slot }: CountedRow): string => countsAt(counts, slot).join();
  rows.sort((a, b) => compareText(a.labels[0], b.labels[0]) || compareText(valuesOf(a), valuesOf(b)));
  return { rows, counts, ledger };
}

function missingShare(values: Float64Array): number {
  let missing = 0;
  for (let column = 0; column < values.length; column++) missing += +Number.isNaN(values[column]);
  return missing / values.length;
}
