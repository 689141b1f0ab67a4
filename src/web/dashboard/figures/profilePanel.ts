import * as Plot from '@observablehq/plot';
import { formatNumber } from '../wording.js';
import { domainIfFlat } from './extent.js';
import { namedColumns } from './namedAxes.js';
import type { Panel, Sheet } from './Sheet.js';

interface ProfileLine {
  name: string;
  values: number[];
  colour: string;
}

interface Options {
  title?: string;
  width?: number;
  height?: number;
  columns: string[];
  columnsLabel: string;
  valuesLabel: string;
  domain?: number[];
  below?: Plot.Markish;
  above?: Plot.Markish;
}

/** More lines only thicken the picture, and slow it. */
export const MOST_LINES = 400;

/** Genes as lines over samples or levels. Of very many, evenly spaced ones stand for all. */
export function profilePanel(lines: ProfileLine[], sheet: Sheet, options: Options): Panel {
  const {
    title,
    width = sheet.width,
    height = 230,
    columns,
    columnsLabel,
    valuesLabel,
    domain,
    below,
    above,
  } = options;
  const every = Math.ceil(lines.length / MOST_LINES);
  const points = lines
    .filter((_, line) => line % every === 0)
    .flatMap(({ name, values, colour }, line) =>
      values.map((value, column) => ({ name, line, column, value, colour })),
    );
  const axis = namedColumns(columns, { room: width - 72, label: columnsLabel });

  return sheet.plot({
    title,
    width,
    height: height + axis.marginBottom,
    marginBottom: axis.marginBottom,
    x: { ...axis.x, padding: 0.3 },
    y: { label: valuesLabel, domain: domain ?? domainIfFlat(points.map(({ value }) => value)), ticks: 5, inset: 6 },
    marks: [
      sheet.axisLines(),
      below,
      Plot.line(points, {
        x: 'column',
        y: 'value',
        z: 'line',
        stroke: 'colour',
        strokeWidth: 1,
        strokeOpacity: Math.max(0.18, Math.min(0.8, 3 / Math.sqrt(lines.length))),
      }),
      above,
      sheet.tips(points, {
        x: ({ column }) => column,
        y: ({ value }) => value,
        tip: ({ name, column, value }) => ({ lines: [name, `${columns[column]}: ${formatNumber(value)}`] }),
      }),
    ],
  });
}
