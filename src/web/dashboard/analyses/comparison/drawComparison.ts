import * as Plot from '@observablehq/plot';
import { reach } from '../../figures/extent.js';
import { namedColumns, namedRows } from '../../figures/namedAxes.js';
import { inkOn, ramp } from '../../figures/palette.js';
import { diagonal, scatterPanel, zeroLines } from '../../figures/scatterPanel.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import type { PairedEffectFragment, TermByStudyFragment } from '../../generated/operations.js';
import { capitalized, formatNumber, formatP } from '../../wording.js';
import { describeTest } from '../enrichment/termColumns.js';

const FIGURES_WIDTH = 92;

export function drawTermsByStudy(
  { terms, names, test: ranking }: { terms: TermByStudyFragment[]; names: string[]; test: 'replication' | 'combined' },
  sheet: Sheet,
): Drawing {
  const { diverging, soft, ink, rule } = sheet.palette;
  const cells = terms.flatMap(({ term, studies }, row) =>
    studies.map(({ outcome, test }, column) => ({
      term,
      outcome,
      test,
      row,
      column,
      effect: Math.log2(test?.oddsRatio?.estimate ?? 1),
    })),
  );
  type Cell = (typeof cells)[number];
  const limit = Math.ceil(2 * reach(cells.map(({ effect }) => effect))) / 2;
  const colour = ramp(diverging, [-limit, limit]);
  const rows = namedRows(
    terms.map(({ term }) => term.name),
    Math.max(160, Math.min(420, sheet.width - FIGURES_WIDTH - 64 * names.length)),
  );
  const room = Math.max(16 * names.length, Math.min(130 * names.length, sheet.width - rows.marginLeft - FIGURES_WIDTH));
  const columns = namedColumns(names, { room, label: null, type: 'band' });
  const having = (outcome: Cell['outcome']): Cell[] => cells.filter((cell) => cell.outcome === outcome);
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
      Plot.dot(having('SIGNIFICANT'), { ...place, r: 2.6, fill: ({ effect }: Cell) => inkOn(colour(effect)) }),
      Plot.dot(having('NOT_TESTED'), { ...place, symbol: 'times', r: 3, stroke: soft }),
      [true, false].map((replicated) =>
        Plot.text(terms, {
          ...besides,
          y: (_, row) => row,
          filter: (term: TermByStudyFragment) => term.replicated === replicated && term[ranking],
          text: (term: TermByStudyFragment) => formatP(term[ranking]?.adjusted ?? 1),
          fontWeight: replicated ? 'bold' : 'normal',
        }),
      ),
      Plot.text([`${capitalized(ranking)} q`], {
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
          lines: [term.name, names[column], ...(test ? describeTest(test) : ['Not tested'])],
        }),
      }),
    ],
  });
  return {
    panels: [panel],
    legends: [
      { title: 'log₂ odds ratio', stops: diverging, domain: [-limit, limit] },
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
  { effects, across, upward }: { effects: PairedEffectFragment[]; across: string; upward: string },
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
    guides: [zeroLines(sheet), diagonal(sheet, [-0.7 * limit, 0.7 * limit])],
    x: { label: `Hedges' g in ${across}` },
    y: { label: `Hedges' g in ${upward}` },
  });
  const swatches = [
    { label: 'Replicates, higher', colour: up },
    { label: 'Replicates, lower', colour: down },
    { label: 'Does not replicate', colour: faint },
  ];
  return { panels: [panel], legends: [{ swatches }] };
}
