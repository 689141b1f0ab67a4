import type { ReactNode } from 'react';
import { number, tableOf, text } from '../tables/columns.js';
import { drawIntervals, type Intervals } from './drawIntervals.js';
import { Figure } from './Figure.js';

interface Props extends Intervals {
  title: string;
  caption: string;
  picked?: string | null;
  onPick?: (key: string) => void;
}

export function Effects({ effects, axis, ratios, interval, ...figure }: Props): ReactNode {
  return (
    <Figure
      {...figure}
      draw={drawIntervals}
      data={{ effects, axis, ratios, interval }}
      table={tableOf(effects, [
        text('Study', (row) => row.name),
        number(axis, (row) => row.estimate),
        number(`${interval ?? '95% interval'}, from`, (row) => row.lower),
        number(`${interval ?? '95% interval'}, to`, (row) => row.upper),
      ])}
      empty="There is too little to estimate an effect from."
    />
  );
}
