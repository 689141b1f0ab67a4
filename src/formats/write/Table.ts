/** Null and NaN are missing. */
export type Cell = string | number | boolean | null;

export type Sequence<Item> = Iterable<Item> | AsyncIterable<Item>;

/** A table to write. Its size is known before its rows are, which can be read once. */
export interface Table {
  columns: string[];
  rowCount: number;
  rows: Sequence<Cell[]>;
}

/** A short table that is already in memory. */
export function tableOf(columns: string[], rows: Cell[][]): Table {
  return { columns, rowCount: rows.length, rows };
}
