import { encode } from 'fast-png';
import { colouring, type Grouping } from '../dataset/grouping.js';
import { counted, formatNumber } from '../wording.js';
import { namedColumns, namedRows } from './namedAxes.js';
import { channelsOf, ramp } from './palette.js';
import type { Drawing, Sheet } from './Sheet.js';
import { fitText, group, svg } from './svg.js';

export interface HeatMap {
  rows: string[];
  columns: string[];
  /** Row by row, centred on 0. */
  values: number[][];
  /** Each is a strip above the columns. */
  groupings: Grouping[];
}

const MOST_NAMED_ROWS = 45;
/** Past this many cells, shapes make a page slow and a file large, so the cells are an image. */
const MOST_SHAPES = 5000;
const LIMIT = 2;
const STRIP = { height: 10, step: 13 };
const STRIP_NAME_ROOM = 76;

function cellImage(values: number[][], colour: (value: number) => string): string {
  const data = Uint8Array.from(values.flat().flatMap((value) => channelsOf(colour(value || 0))));
  const png = encode({ width: values[0].length, height: values.length, channels: 3, data });
  return `data:image/png;base64,${btoa(Array.from(png, (byte) => String.fromCharCode(byte)).join(''))}`;
}

/** Genes by samples. Standardised values beyond ±2 share the outermost colours. */
export function drawHeatMap({ rows, columns, values, groupings }: HeatMap, sheet: Sheet): Drawing {
  const { diverging } = sheet.palette;
  const colour = ramp(diverging, [-LIMIT, LIMIT]);
  const isNamed = rows.length <= MOST_NAMED_ROWS;
  const side = isNamed
    ? namedRows(rows, 120)
    : {
        marginLeft: 26,
        y: { type: 'band' as const, domain: [...rows.keys()], ticks: [], label: counted(rows.length, 'gene') },
      };
  const left = Math.max(side.marginLeft, groupings.length > 0 ? STRIP_NAME_ROOM : 0);
  const width = sheet.width - left;
  const foot = namedColumns(columns, { room: width, label: 'Sample', type: 'band' });
  const height = isNamed ? Math.max(14 * rows.length, Math.min(24 * rows.length, 300)) : 380;
  const [across, down] = [width / columns.length, height / rows.length];

  const colourings = groupings.map((grouping) => colouring(grouping, sheet.palette));
  const top = groupings.length * STRIP.step + (groupings.length > 0 ? 1 : 0);
  const strips = (): SVGElement =>
    group(
      { 'shape-rendering': 'crispEdges' },
      colourings.flatMap(({ colourOf }, index) => {
        const y = index * STRIP.step;
        const place = { x: left - 6, y: y + STRIP.height - 1, 'text-anchor': 'end', fill: 'currentColor' };
        return [
          svg('text', place, fitText(groupings[index].name, left - 8)),
          ...columns.map((sample, column) =>
            svg('rect', { x: left + column * across, y, width: across, height: STRIP.height, fill: colourOf(sample) }),
          ),
        ];
      }),
    );

  const hasShapes = rows.length * columns.length <= MOST_SHAPES;
  const cells = hasShapes ? values.flatMap((line, row) => line.map((value, column) => ({ row, column, value }))) : [];
  const picture = (): SVGElement =>
    hasShapes
      ? group(
          { 'shape-rendering': 'crispEdges' },
          cells.map(({ row, column, value }) =>
            svg('rect', {
              x: left + column * across,
              y: top + row * down,
              width: across,
              height: down,
              fill: colour(value),
            }),
          ),
        )
      : svg('image', {
          x: left,
          y: top,
          width,
          height,
          preserveAspectRatio: 'none',
          'image-rendering': 'pixelated',
          href: cellImage(values, colour),
        });

  const panel = sheet.plot({
    height: top + height + foot.marginBottom,
    marginTop: top,
    marginRight: 0,
    marginLeft: left,
    marginBottom: foot.marginBottom,
    x: { ...foot.x, padding: 0, round: false },
    y: { ...side.y, padding: 0, round: false },
    marks: [
      strips,
      picture,
      sheet.tips(cells, {
        x: ({ column }) => column,
        y: ({ row }) => row,
        tip: ({ row, column, value }) => ({ lines: [rows[row], `${columns[column]}: ${formatNumber(value)}`] }),
      }),
    ],
  });
  return {
    panels: [panel],
    legends: [
      { title: 'Standard deviations', stops: diverging, domain: [-LIMIT, LIMIT] },
      ...colourings.map(({ legend }) => legend),
    ],
  };
}
