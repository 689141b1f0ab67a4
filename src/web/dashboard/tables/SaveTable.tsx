import { stringify } from 'csv-stringify/browser/esm/sync';
import type { ReactNode } from 'react';
import { Icon } from '../parts/Icon.js';
import { fileName, saveFile } from '../saveFile.js';
import type { Table } from './columns.js';

/** The byte order mark tells Excel that the file is UTF-8, and no text may become one of its formulas. */
function toCsv<Row>({ rows, columns }: Table<Row>): Blob {
  const records = [columns.map(({ name }) => name), ...rows.map((row) => columns.map(({ value }) => value(row)))];
  return new Blob([stringify(records, { bom: true, escape_formulas: true })], { type: 'text/csv' });
}

export function SaveTable<Row>({ title, table }: { title: string; table: Table<Row> }): ReactNode {
  return (
    <button
      className="quiet small"
      aria-label={`Download ${title} as CSV`}
      onClick={() => saveFile(toCsv(table), fileName(title, 'csv'))}
    >
      <Icon name="download" />
      CSV
    </button>
  );
}
