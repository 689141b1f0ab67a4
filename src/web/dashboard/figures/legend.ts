import { formatNumber } from '../wording.js';
import { type Palette, ramp } from './palette.js';
import { fitText, group, svg, textWidth } from './svg.js';

export interface Swatch {
  label: string;
  colour: string;
  shape?: 'dot' | 'ring' | 'square' | 'line' | 'dashes' | 'cross';
  radius?: number;
}

export type Legend = { title?: string } & ({ swatches: Swatch[] } | { stops: string[]; domain: number[] });

/** What stays on one line, drawn around the height 0. */
interface Piece {
  width: number;
  nodes: Node[];
  startsGroup?: boolean;
}

const LINE_HEIGHT = 20;
const RAMP_STEPS = 30;
const RAMP_STEP_WIDTH = 3;

const label = (text: string, x: number, attributes = {}): Node => svg('text', { x, y: 4, ...attributes }, text);

function symbol({ colour, shape = 'dot', radius = 4.5 }: Swatch, width: number): Node {
  const outline = { fill: 'none', stroke: colour, 'stroke-width': 1.5 };
  if (shape === 'dot') return svg('circle', { cx: width / 2, r: radius, fill: colour });
  if (shape === 'ring') return svg('circle', { cx: width / 2, r: radius, ...outline });
  if (shape === 'square') return svg('rect', { y: -5.5, width, height: 11, rx: 1.5, fill: colour });
  if (shape === 'cross') return svg('path', { d: 'M2 -3.5l7 7m0 -7l-7 7', ...outline });
  return svg('line', {
    x2: width,
    ...outline,
    'stroke-width': 2,
    'stroke-dasharray': shape === 'dashes' ? '4 3' : 'none',
  });
}

function swatchPiece(swatch: Swatch): Piece {
  const size = swatch.shape === 'line' || swatch.shape === 'dashes' ? 18 : Math.max(11, 2 * (swatch.radius ?? 0));
  const text = fitText(swatch.label, 260);
  return { width: size + 5 + textWidth(text) + 14, nodes: [symbol(swatch, size), label(text, size + 5)] };
}

function rampPiece(stops: string[], domain: number[]): Piece {
  const [low, high] = domain.map(formatNumber);
  const start = textWidth(low) + 5;
  const end = start + RAMP_STEPS * RAMP_STEP_WIDTH + 5;
  const colour = ramp(stops, [0, RAMP_STEPS - 1]);
  const steps = Array.from({ length: RAMP_STEPS }, (_, step) =>
    svg('rect', {
      x: start + step * RAMP_STEP_WIDTH,
      y: -5,
      width: RAMP_STEP_WIDTH + 0.5,
      height: 10,
      fill: colour(step),
    }),
  );
  return { width: end + textWidth(high) + 14, nodes: [label(low, 0), ...steps, label(high, end)] };
}

function pieces(legend: Legend, { soft }: Palette): Piece[] {
  const [first, ...others] =
    'swatches' in legend ? legend.swatches.map(swatchPiece) : [rampPiece(legend.stops, legend.domain)];
  if (!first) return [];
  const title = fitText(legend.title ?? '', 220);
  const indent = title ? textWidth(title) + 8 : 0;
  const nodes = [label(title, 0, { fill: soft }), group({ transform: `translate(${indent},0)` }, first.nodes)];
  return [{ width: indent + first.width, nodes, startsGroup: true }, ...others];
}

/** Legends in flowing lines. They are part of the picture, so that a download stands alone. */
export function drawLegends(legends: Legend[], width: number, palette: Palette): { node: Node; height: number } {
  const placed: Node[] = [];
  let [x, y] = [0, LINE_HEIGHT / 2];
  for (const legend of legends) {
    const parts = pieces(legend, palette);
    const whole = parts.reduce((sum, part) => sum + part.width, 0);
    for (const { width: needed, nodes, startsGroup } of parts) {
      if (startsGroup && x > 0) x += 10;
      if (x > 0 && x + (startsGroup ? whole : needed) - 14 > width) [x, y] = [0, y + LINE_HEIGHT];
      placed.push(group({ transform: `translate(${x.toFixed(1)},${y})` }, nodes));
      x += needed;
    }
  }
  return { node: group({}, placed), height: placed.length > 0 ? y + LINE_HEIGHT / 2 + 6 : 0 };
}
