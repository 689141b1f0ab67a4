import type { ReactNode } from 'react';
import { number, tableOf, text } from '../tables/columns.js';
import { drawIntervals, type Effect } from './drawIntervals.js';
import { Figure } from './Figure.js';

interface Props {
  title: string;
  caption: string;
  effects: Effect[];
  axis: string;
  ratios?: boolean;
  onPick?: (key: string) => void;
}

export function Effects({ effects, axis, ratios, ...figure }: Props): ReactNode {
  return (
    <Figure
      {...figure}
      draw={drawIntervals}
      data={{ effects, axis, ratios }}
      table={tableOf(effects, [
        text('Study', (row) => row.name),
        number(axis, (row) => row.estimate),
        number('95% from', (row) => row.lower),
        number('95% to', (row) => row.upper),
      ])}
      empty="No study has measured this."
    />
  );
}
