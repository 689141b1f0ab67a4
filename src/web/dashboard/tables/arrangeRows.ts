import type { Cell, Table } from './columns.js';

export interface Sort {
  column: number;
  descending: boolean;
}

const naturalOrder = new Intl.Collator('en', { numeric: true });

function compareCells(first: Cell, second: Cell, sign: number): number {
  if (first == null || second == null) return Number(first == null) - Number(second == null);
  if (typeof first === 'number' && typeof second === 'number') return sign * (first - second);
  return sign * naturalOrder.compare(String(first), String(second));
}

/** The rows that hold the text in any column of text, in order. Empty cells come last either way. */
export function arrangeRows<Row>(
  { rows, columns }: Table<Row>,
  { search, sort }: { search: string; sort: Sort | null },
): readonly Row[] {
  const wanted = search.trim().toLowerCase();
  const searched = columns.filter(({ numeric }) => !numeric);
  const holds = (cell: Cell): boolean => cell != null && String(cell).toLowerCase().includes(wanted);
  const found = wanted ? rows.filter((row) => searched.some(({ value }) => holds(value(row)))) : rows;
  if (!sort || !columns[sort.column]) return found;

  const { value, rank = value } = columns[sort.column];
  return found
    .map((row) => ({ row, cell: rank(row) }))
    .sort((first, second) => compareCells(first.cell, second.cell, sort.descending ? -1 : 1))
    .map(({ row }) => row);
}
