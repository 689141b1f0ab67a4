import { groupBy } from '../../base/collections.js';
import { listed, quote } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { Table } from '../table/Table.js';
import { type Column, nameOf } from './Column.js';

/** Whether a text fits a pattern in which a star stands for anything. */
function fits(text: string, pattern: string): boolean {
  const [start, ...parts] = pattern.split('*');
  const end = parts.pop()!;
  let at = start.length;
  for (const part of parts) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.startsWith(start) && text.endsWith(end) && at <= text.length - end.length;
}

/**
 * The columns that the user names, in the table's order: by heading, else by number, else by a pattern such as
 * "*_count". A pattern chooses only among `matchable`.
 */
export function selectColumns(
  { file, header }: Table,
  columns: readonly Column[],
  { names, matchable }: { names: readonly string[]; matchable: readonly Column[] },
): Column[] {
  const byHeading = groupBy(columns, ({ heading }) => heading);
  const select = (name: string): Column[] => {
    if (byHeading.has(name)) return byHeading.get(name)!;
    if (/^[1-9]\d*$/.test(name)) return columns.slice(Number(name) - 1, Number(name));
    return name.includes('*') ? matchable.filter((column) => fits(nameOf(column), name)) : [];
  };
  const selected = new Set(
    names.flatMap((name) => {
      const found = select(name);
      if (found.length > 0) return found;
      const problem = `There is no column ${quote(name)}. The columns are ${listed(columns.map(nameOf), 30)}.`;
      throw new FormatError(file, problem, { line: header.line });
    }),
  );
  return columns.filter((column) => selected.has(column));
}
