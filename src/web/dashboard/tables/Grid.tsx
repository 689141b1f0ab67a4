import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useRef } from 'react';
import { useWidth } from '../parts/useWidth.js';
import type { Sort } from './arrangeRows.js';
import { type Column, fitColumns, type Table } from './columns.js';
import { moveAmongRows } from './moveAmongRows.js';

const ROW_HEIGHT = 34;

export interface GridProps<Row> extends Table<Row> {
  title: string;
  /** Makes the first cell of each row a button. */
  onPick?: (row: Row) => void;
  isPicked?: (row: Row) => boolean;
  visibleRows?: number;
  sort: Sort | null;
  onSort: (sort: Sort | null) => void;
}

function Heading<Row>(
  props: { column: Column<Row>; index: number } & Pick<GridProps<Row>, 'sort' | 'onSort'>,
): ReactNode {
  const { column, index, sort, onSort } = props;
  const descending = sort?.column === index ? sort.descending : null;
  return (
    <th
      scope="col"
      className={column.numeric ? 'numeric' : undefined}
      aria-sort={descending === null ? undefined : descending ? 'descending' : 'ascending'}
    >
      <button
        title={column.hint ?? column.name}
        onClick={() => onSort(descending ? null : { column: index, descending: descending === false })}
      >
        {column.name}
      </button>
    </th>
  );
}

/** A table that puts only the rows in view into the page. */
export function Grid<Row>(props: GridProps<Row>): ReactNode {
  const { title, rows, onPick, isPicked, visibleRows = 12, sort, onSort } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const end = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  const items = virtualizer.getVirtualItems();
  const columns = fitColumns(props.columns, useWidth(scroller));
  const layout = {
    gridTemplateColumns: columns
      .map(({ width, numeric }) => `minmax(${width}px, ${numeric ? width / 3 : width}fr)`)
      .join(' '),
  };

  function cell(row: Row, { value, show = value, numeric }: Column<Row>, index: number): ReactNode {
    const content = show(row) ?? <span className="muted">–</span>;
    return (
      <td
        key={index}
        className={numeric ? 'numeric' : undefined}
        title={numeric ? undefined : String(value(row) ?? '')}
      >
        {index === 0 && onPick ? <button className="link">{content}</button> : content}
      </td>
    );
  }

  return (
    <div
      className="grid"
      ref={scroller}
      role="group"
      aria-label={`Rows of ${title}`}
      tabIndex={0}
      // A row that takes the focus must not end up beneath the headings.
      style={{ maxHeight: (visibleRows + 1.5) * ROW_HEIGHT, scrollPaddingTop: 1.5 * ROW_HEIGHT }}
    >
      <table aria-rowcount={rows.length + 1} style={{ minWidth: columns.reduce((sum, { width }) => sum + width, 0) }}>
        <thead>
          <tr style={layout} aria-rowindex={1}>
            {columns.map((column, place) => (
              <Heading key={place} index={props.columns.indexOf(column)} {...{ column, sort, onSort }} />
            ))}
          </tr>
        </thead>
        <tbody
          style={{ height: rows.length * ROW_HEIGHT, paddingTop: items[0]?.start }}
          onKeyDown={(event) => moveAmongRows(event, end.current!)}
        >
          {items.map(({ index }) => (
            <tr
              key={index}
              style={{ ...layout, height: ROW_HEIGHT }}
              className={onPick && 'pickable'}
              aria-rowindex={index + 2}
              aria-current={isPicked?.(rows[index]) || undefined}
              onClick={({ target }) => (target as Element).closest('a') ?? onPick?.(rows[index])}
            >
              {columns.map((column, position) => cell(rows[index], column, position))}
            </tr>
          ))}
        </tbody>
      </table>
      <div ref={end} tabIndex={-1} />
    </div>
  );
}
