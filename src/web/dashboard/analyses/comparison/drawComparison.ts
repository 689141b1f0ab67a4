import * as Plot from '@observablehq/plot';
import { reach } from '../../figures/extent.js';
import { namedColumns, namedRows } from '../../figures/namedAxes.js';
import { inkOn, ramp } from '../../figures/palette.js';
import { diagonal, scatterPanel, zeroLines } from '../../figures/scatterPanel.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import type { NamedTermFragment, PairedEffectFragment } from '../../generated/operations.js';
import { formatNumber, formatP } from '../../wording.js';

const FIGURES_WIDTH = 92;
/** Contrasts of one dataset differ in the middle of their names, which is where a name would be cut. */
const LONGEST_NAME = 240;

export interface TermRow {
  term: NamedTermFragment;
  /** Written beside the row. */
  q: number | null | undefined;
  bold: boolean;
  /** One for each contrast, in the input's order; null where it was not tested. */
  cells: ({ value: number; significant: boolean; lines: string[] } | null)[];
}

interface TermsByStudy {
  rows: TermRow[];
  names: string[];
  /** The contrasts from left to right. */
  order: number[];
  /** What the colours and the q-values are. */
  scale: string;
  heading: string;
}

export function drawTermsByStudy({ rows: terms, order, scale, heading, ...data }: TermsByStudy, sheet: Sheet): Drawing {
  const { diverging, soft, ink, rule } = sheet.palette;
  const names = order.map((study) => data.names[study]);
  const cells = terms.flatMap(({ term, cells }, row) =>
    order.map((study, column) => ({ term, test: cells[study], row, column, effect: cells[study]?.value ?? 0 })),
  );
  type Cell = (typeof cells)[number];
  const limit = Number(reach(cells.map(({ effect }) => effect)).toPrecision(2));
  const colour = ramp(diverging, [-limit, limit]);
  const leftBy = (columnWidth: number): number => sheet.width - FIGURES_WIDTH - 12 - columnWidth * names.length;
  const rows = namedRows(
    terms.map(({ term }) => term.name),
    Math.max(160, Math.min(420, leftBy(64)), Math.min(300, leftBy(16))),
  );
  const room = Math.max(16 * names.length, Math.min(130 * names.length, sheet.width - rows.marginLeft - FIGURES_WIDTH));
  const columns = namedColumns(names, { room, label: null, type: 'band', longest: LONGEST_NAME });
  const place = { x: 'column', y: 'row' };
  const besides = { frameAnchor: 'right', textAnchor: 'start', dx: 12 } as const;

  const panel = sheet.plot({
    width: rows.marginLeft + room + FIGURES_WIDTH,
    height: 19 * terms.length + columns.marginBottom,
    marginTop: columns.marginBottom,
    marginRight: FIGURES_WIDTH,
    marginBottom: 0,
    marginLeft: rows.marginLeft,
    x: { ...columns.x, axis: 'top', tickSize: 0, padding: 0 },
    y: { ...rows.y, padding: 0 },
    marks: [
      Plot.cell(cells, {
        ...place,
        inset: 0.75,
        stroke: rule,
        strokeWidth: 0.5,
        fill: ({ test, effect }: Cell) => (test ? colour(effect) : 'none'),
      }),
      Plot.dot(
        cells.filter(({ test }) => test?.significant),
        { ...place, r: 2.6, fill: ({ effect }: Cell) => inkOn(colour(effect)) },
      ),
      Plot.dot(
        cells.filter(({ test }) => !test),
        { ...place, symbol: 'times', r: 3, stroke: soft },
      ),
      [true, false].map((bold) =>
        Plot.text(terms, {
          ...besides,
          y: (_, row) => row,
          filter: (row: TermRow) => row.bold === bold && row.q != null,
          text: (row: TermRow) => formatP(row.q ?? 1),
          fontWeight: bold ? 'bold' : 'normal',
        }),
      ),
      Plot.text([heading], {
        ...besides,
        frameAnchor: 'top-right',
        lineAnchor: 'bottom',
        dy: -9,
        fill: soft,
      }),
      sheet.tips(cells, {
        x: ({ column }) => column,
        y: ({ row }) => row,
        box: [room / names.length, 19],
        tip: ({ term, column, test }) => ({
          key: term.accession,
          lines: [term.name, names[column], ...(test?.lines ?? ['Not tested'])],
        }),
      }),
    ],
  });
  return {
    panels: [panel],
    legends: [
      { title: scale, stops: diverging, domain: [-limit, limit] },
      {
        swatches: [
          { label: 'Significant', colour: ink, radius: 2.6 },
          { label: 'Not tested', colour: soft, shape: 'cross' },
        ],
      },
    ],
  };
}

export function drawEffectPairs(
  {
    effects,
    across,
    upward,
    acrossUnit,
    upwardUnit,
  }: { effects: PairedEffectFragment[] } & Record<'across' | 'upward' | 'acrossUnit' | 'upwardUnit', string>,
  sheet: Sheet,
): Drawing {
  const { up, down, faint } = sheet.palette;
  const limit = Math.min(reach(effects.map(({ first }) => first)), reach(effects.map(({ second }) => second)));
  const panel = scatterPanel(effects, sheet, {
    height: Math.min(520, 0.85 * sheet.width),
    place: ({ first, second }) => [first, second],
    colour: ({ replicated, first, second }) => (!replicated ? faint : first + second > 0 ? up : down),
    name: ({ replicated, gene }) => replicated && gene.symbol,
    tip: ({ gene, first, second }) => ({
      key: gene.accession,
      lines: [gene.symbol, `${across}: ${formatNumber(first)}`, `${upward}: ${formatNumber(second)}`],
    }),
    guides: [zeroLines(sheet), acrossUnit === upwardUnit ? diagonal(sheet, [-0.7 * limit, 0.7 * limit]) : null],
    x: { label: `${acrossUnit} in ${across}` },
    y: { label: `${upwardUnit} in ${upward}` },
  });
  const swatches = [
    { label: 'Replicates, higher', colour: up },
    { label: 'Replicates, lower', colour: down },
    { label: 'Does not replicate', colour: faint },
  ];
  return { panels: [panel], legends: [{ swatches }] };
}
