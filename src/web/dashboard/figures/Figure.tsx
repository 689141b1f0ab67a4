import { createContext, type ReactNode, use, useDeferredValue, useRef } from 'react';
import { useAction } from '../api/useAction.js';
import { Card } from '../parts/Card.js';
import { Icon } from '../parts/Icon.js';
import { ErrorNotice } from '../parts/Notice.js';
import { useWidth } from '../parts/useWidth.js';
import type { Table } from '../tables/columns.js';
import { SaveTable } from '../tables/SaveTable.js';
import { Canvas } from './Canvas.js';
import { saveFigure } from './saveFigure.js';
import type { Draw } from './Sheet.js';

interface Props<Data, Row> {
  title: string;
  caption?: ReactNode;
  controls?: ReactNode;
  draw: Draw<Data>;
  /** The figure is drawn again when one of its fields is another value. */
  data: Data;
  /** The numbers behind it. */
  table: Table<Row>;
  /** What to say if that table has no row. */
  empty?: string;
  /** The keys of the points to ring. A list must stay the same object until it changes. */
  picked?: string | string[] | null;
  onPick?: (key: string) => void;
}

export type Drawable = Pick<Props<unknown, unknown>, 'title' | 'draw' | 'data'>;

/** The server renders views to gather their figures. It is told of each, and answers with a mark for its place. */
export const FigureGatherer = createContext<((figure: Drawable) => number) | null>(null);

/** A figure with its caption and downloads. */
export function Figure<Data extends object, Row>(props: Props<Data, Row>): ReactNode {
  const { title, caption, controls, draw, data, table, empty = 'There is nothing to draw.', picked, onPick } = props;
  const holder = useRef<HTMLDivElement>(null);
  const measured = useWidth(holder);
  // While a window is being resized, most widths are out of date before a large figure could be drawn.
  const width = useDeferredValue(measured) || measured;
  const saving = useAction();
  const isEmpty = table.rows.length === 0;
  const mark = isEmpty ? undefined : use(FigureGatherer)?.({ title, draw: draw as Draw<unknown>, data });

  const downloads = (
    <>
      {(['svg', 'png'] as const).map((format) => (
        <button
          key={format}
          className="quiet small"
          aria-label={`Download ${title} as ${format.toUpperCase()}`}
          onClick={() => saving.perform(() => saveFigure(data, { draw, title, width, format }))}
        >
          <Icon name="download" />
          {format.toUpperCase()}
        </button>
      ))}
      <SaveTable title={title} table={table} />
    </>
  );
  return (
    <Card title={title} caption={caption} actions={!isEmpty && downloads}>
      {controls && <div className="controls">{controls}</div>}
      <ErrorNotice error={saving.error} />
      <div className="figure" ref={holder} data-figure={mark}>
        {isEmpty ? (
          <p className="nothing">{empty}</p>
        ) : (
          width > 0 && <Canvas {...{ title, draw, data, width, picked, onPick }} />
        )}
      </div>
    </Card>
  );
}
