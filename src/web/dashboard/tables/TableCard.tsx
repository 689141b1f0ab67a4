import { type ReactNode, useDeferredValue, useState } from 'react';
import { Card } from '../parts/Card.js';
import { counted, formatNumber } from '../wording.js';
import { arrangeRows, type Sort } from './arrangeRows.js';
import { Grid, type GridProps } from './Grid.js';
import { SaveTable } from './SaveTable.js';

const FEW_ROWS = 10;

interface Props<Row> extends Omit<GridProps<Row>, 'sort' | 'onSort'> {
  caption?: ReactNode;
  controls?: ReactNode;
  /** What to say if there is no row. */
  empty?: string;
}

/** A table that can be searched, sorted and downloaded. */
export function TableCard<Row>({ caption, controls, empty = 'There is none.', ...grid }: Props<Row>): ReactNode {
  const { title, rows, columns } = grid;
  const [typed, setTyped] = useState('');
  const [sort, setSort] = useState<Sort | null>(null);
  const search = useDeferredValue(typed);
  const shown = arrangeRows(grid, { search, sort });
  const searchable = rows.length > FEW_ROWS || typed !== '';

  return (
    <Card
      title={title}
      caption={caption}
      actions={rows.length > 0 && <SaveTable title={title} table={{ rows: shown, columns }} />}
    >
      {(searchable || controls) && (
        <div className="controls">
          {searchable && (
            <input
              type="search"
              placeholder="Filter"
              aria-label={`Filter ${title}`}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
          )}
          {controls}
          <span className="row-count" role="status">
            {shown.length < rows.length && `${formatNumber(shown.length)} of `}
            {counted(rows.length, 'row')}
          </span>
        </div>
      )}
      {shown.length > 0 ? (
        <Grid {...grid} rows={shown} sort={sort} onSort={setSort} />
      ) : (
        <p className="nothing">{rows.length > 0 ? 'No row holds that text.' : empty}</p>
      )}
    </Card>
  );
}
