import * as Plot from '@observablehq/plot';
import { formatNumber } from '../wording.js';
import { namedRows } from './namedAxes.js';
import { levelColours } from './palette.js';
import type { Drawing, Sheet } from './Sheet.js';

export interface Bars {
  /** Each bar has one value for each series, stacked. */
  bars: { name: string; values: number[]; key?: string; note?: string | null }[];
  series?: string[];
  seriesTitle?: string;
  axis: string;
}

const total = ({ values }: Bars['bars'][number]): number => values.reduce((sum, value) => sum + value, 0);

export function drawBars({ bars, series = [], seriesTitle, axis }: Bars, sheet: Sheet): Drawing {
  const colours = levelColours(sheet.palette, Math.max(1, series.length));
  const parts = bars.flatMap(({ values }, row) => values.map((value, part) => ({ row, value, fill: colours[part] })));
  const names = bars.map(({ name }) => name);
  const panel = sheet.plot({
    height: 48 + bars.length * (bars.length > 8 ? 20 : 30),
    marginTop: 4,
    marginRight: bars.some(({ note }) => note) ? 150 : 52,
    ...namedRows(names, sheet.width / 2),
    x: { label: axis, ticks: 4 },
    grid: 'x',
    marks: [
      sheet.axisLines(),
      Plot.barX(parts, { x: 'value', y: 'row', fill: 'fill', insetTop: 1.5, insetBottom: 1.5 }),
      Plot.text(bars, {
        x: total,
        y: (_, row) => row,
        text: (bar: Bars['bars'][number]) => formatNumber(total(bar)) + (bar.note ? ` · ${bar.note}` : ''),
        textAnchor: 'start',
        dx: 5,
        fontSize: 11,
        fill: sheet.palette.soft,
      }),
      sheet.tips(bars, {
        x: total,
        y: (_, row) => row,
        spans: 'row',
        tip: (bar) => ({
          key: bar.key,
          lines: [bar.name, ...bar.values.map((value, part) => `${series[part] ?? axis}: ${formatNumber(value)}`)],
        }),
      }),
    ],
  });
  const swatches = series.map((label, index) => ({ label, colour: colours[index], shape: 'square' as const }));
  return { panels: [panel], legends: [{ title: seriesTitle, swatches }] };
}
