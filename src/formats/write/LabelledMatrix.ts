import type { Cell, Sequence, Table } from './Table.js';

export interface LabelledValues {
  label: string;
  symbol: string | null;
  values: Iterable<number>;
}

/** A matrix to write, with genes in rows. */
export interface LabelledMatrix {
  columns: string[];
  hasSymbols: boolean;
  rowCount: number;
  rows: Sequence<LabelledValues>;
}

export function matrixAsTable({ columns, hasSymbols, rowCount, rows }: LabelledMatrix): Table {
  async function* cells(): AsyncGenerator<Cell[]> {
    for await (const { label, symbol, values } of rows)
      yield hasSymbols ? [label, symbol, ...values] : [label, ...values];
  }
  return { columns: ['label', ...(hasSymbols ? ['symbol'] : []), ...columns], rowCount, rows: cells() };
}
