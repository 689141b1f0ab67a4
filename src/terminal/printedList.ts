import type * as Api from '../generated/graphql.js';
import { type Cell, formatP, formatQ, section, titled } from './output.js';

/** A plain field of a row; or what to ask of the row, and the cell that it gives. */
export type PrintedColumn<Row> = (keyof Row & string) | Derived<Row>;
export type Derived<Row> = [fields: string, cell: (row: Row) => Cell];

export interface PrintedList<Row> {
  /** The selection of each row. */
  fields: string;
  /** Null if there is no row. A column without any value is left out. */
  print(rows: Row[], title?: string): string | null;
}

/** A table from its columns, by heading. */
export function printedList<Row>(columns: Record<string, PrintedColumn<Row>>): PrintedList<Row> {
  const entries = Object.entries(columns).map(([heading, column]) => {
    const [fields, cell] = Array.isArray(column) ? column : [column, (row: Row) => row[column] as Cell];
    return { heading, fields, cell };
  });
  return {
    fields: entries.map(({ fields }) => fields).join(' '),
    print(rows, title) {
      const filled = entries.filter(({ cell }) => rows.some((row) => cell(row) != null));
      const cells = rows.map((row) => Object.fromEntries(filled.map(({ heading, cell }) => [heading, cell(row)])));
      return title ? titled(title, cells) : section(cells);
    },
  };
}

type Having<Field extends string> = Partial<Record<Field, Api.PValue | null>>;

export function pOf<Field extends string>(field: Field): Derived<Having<Field>> {
  return [`${field} { p log10P }`, (row) => formatP(row[field])];
}

export function qOf<Field extends string>(field: Field): Derived<Having<Field>> {
  return [`${field} { adjusted }`, (row) => formatQ(row[field])];
}
