import { ascendingOrder } from '../statistics/ascendingOrder.js';

/**
 * Replaces each value, in place, by (its mid-rank in its column − ½) / (the column's values), which lies between 0 and 1
 * and which no rising transform of a sample changes. Missing values stay missing.
 */
export function rankWithinColumns(rows: readonly Float64Array[]): void {
  for (let column = 0; column < (rows[0]?.length ?? 0); column++) {
    const present = rows.filter((row) => !Number.isNaN(row[column]));
    const values = present.map((row) => row[column]);
    const order = ascendingOrder(values);
    for (let first = 0, end = 0; first < order.length; first = end) {
      while (end < order.length && values[order[end]] === values[order[first]]) end++;
      for (let rank = first; rank < end; rank++) present[order[rank]][column] = (first + end) / 2 / order.length;
    }
  }
}
