import type { LabelledMatrix } from '../formats/write/LabelledMatrix.js';
import type { Cell, Table } from '../formats/write/Table.js';
import type { NamedGenes } from '../formats/write/writeGmt.js';
import { Prisma } from '../generated/prisma/client.js';
import { sql, type Sql } from '../store/pagedList.js';
import type { Store } from '../store/Store.js';
import type { Columns } from './columns.js';
import { readInParts, type RowSource } from './readInParts.js';

export async function* mapRows<Row, Mapped>(
  rows: AsyncIterable<Row>,
  map: (row: Row) => Mapped,
): AsyncGenerator<Mapped> {
  for await (const row of rows) yield map(row);
}

/** A table that streams from the store. */
export async function storedTable(store: Store, source: RowSource, layout: (Columns | Columns[])[]): Promise<Table> {
  const groups = layout.flat();
  const columns = groups.flatMap(({ names }) => names);
  const select = Prisma.join(groups.map(({ value }) => value));
  const { rowCount, rows } = await readInParts<never[]>(store, source, { select, width: columns.length });
  const cellsOf = (values: never[]): Cell[] => groups.flatMap((group, index) => group.cells(values[index]));
  return { columns, rowCount, rows: mapRows(rows, cellsOf) };
}

/** Gene sets that stream from the store. */
export async function storedSets(
  store: Store,
  source: RowSource,
  { name, description, genes }: Record<keyof NamedGenes, Sql>,
): Promise<AsyncIterable<NamedGenes>> {
  const select = sql`${name}, ${description}, ${genes}`;
  const { rows } = await readInParts<[string, string | null, string[]]>(store, source, { select, width: 2 });
  return mapRows(rows, ([name, description, genes]) => ({ name, description, genes }));
}

/** The stored values of each `ResultRow` r, with its `Gene` g. */
export async function storedMatrix(
  store: Store,
  source: RowSource,
  layout: Pick<LabelledMatrix, 'columns' | 'hasSymbols'>,
): Promise<LabelledMatrix> {
  const reading = { select: sql`r.labels[1], g.symbol, r."values"`, width: layout.columns.length };
  const { rowCount, rows } = await readInParts<[string, string | null, number[]]>(store, source, reading);
  return { ...layout, rowCount, rows: mapRows(rows, ([label, symbol, values]) => ({ label, symbol, values })) };
}
