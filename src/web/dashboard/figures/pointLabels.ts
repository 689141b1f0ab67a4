import * as Plot from '@observablehq/plot';
import type { Palette } from './palette.js';
import { group, svg, widest, wrapText } from './svg.js';

export interface PointLabel {
  x: number;
  y: number;
  text: string;
  bold?: boolean;
}

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const SIZE = 11;
const LINE = 12;
const WRAPPING = { width: 150, lines: 2, size: SIZE };
const DISTANCES = [7, 18, 30, 44, 60, 80];
const ANGLES = [0, 180, 270, 90, 315, 225, 45, 135].map((degrees) => (degrees * Math.PI) / 180);

const overlap = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const around = (x: number, y: number, dx: number, dy = dx): Box => ({
  left: x - dx,
  right: x + dx,
  top: y - dy,
  bottom: y + dy,
});

/** Places beside a point, nearest first, each with the room that the line to it takes. */
function* placesFor(
  x: number,
  y: number,
  width: number,
  height: number,
): Generator<{ box: Box; line: Box[]; end: number[] }> {
  for (const distance of DISTANCES) {
    for (const angle of ANGLES) {
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const end = [x + distance * cos, y + distance * sin];
      const box = around(
        end[0] + (Math.round(cos) * width) / 2,
        end[1] + (Math.round(sin) * height) / 2,
        width / 2 + 1,
        height / 2,
      );
      const steps = Array.from({ length: Math.floor((distance - 7) / 4) }, (_, step) => 7 + 4 * step);
      yield { box, end, line: steps.map((along) => around(x + along * cos, y + along * sin, 1)) };
    }
  }
}

/**
 * Names points, the first ones first, where they hide as little of the `crowd` as they can without straying far. A label
 * that finds no free place inside the frame is left out.
 */
export function pointLabels(
  labels: PointLabel[],
  { crowd, palette: { paper, ink, soft } }: { crowd: { x: number; y: number }[]; palette: Palette },
): Plot.Markish {
  const render: Plot.RenderFunction = (indices, scales, values, frame) => {
    const others = crowd.map(({ x, y }) => around(scales.x!(x) as number, scales.y!(y) as number, 1));
    const [xs, ys] = [values.x, values.y] as number[][];
    const points = Array.from(indices, (index) => around(xs[index], ys[index], 4.5));
    const taken: Box[] = [];
    const isFree = (box: Box): boolean => !taken.some((other) => overlap(box, other));
    const isInside = ({ left, right, top, bottom }: Box): boolean =>
      left > frame.marginLeft && right < frame.width && top > 0 && bottom < frame.height - frame.marginBottom;

    const nodes: Node[] = [];
    for (const index of indices) {
      const { text, bold } = labels[index];
      const rows = wrapText(text, WRAPPING);
      const [x, y] = [xs[index], ys[index]];
      // Two names for what looks like one point would only confuse.
      if (xs.some((other, earlier) => earlier < index && Math.hypot(other - x, ys[earlier] - y) < 1)) continue;
      const free = [...placesFor(x, y, widest(rows, SIZE) * (bold ? 1.1 : 1), LINE * rows.length + 1)].filter(
        ({ box, line }) =>
          isInside(box) && isFree(box) && !points.some((point) => overlap(box, point)) && line.every(isFree),
      );
      const nearby = bold ? [] : others.filter((other) => overlap(other, around(x, y, 250, 110)));
      const costs = free.map(({ box, line }) => line.length / 3 + nearby.filter((other) => overlap(box, other)).length);
      const place = free[costs.indexOf(Math.min(...costs))];
      if (!place) continue;
      const { box, line, end } = place;
      taken.push(box, ...line);
      if (line.length > 0)
        nodes.push(svg('path', { d: `M${x},${y}L${end.join()}`, stroke: soft, 'stroke-width': 0.6 }));
      // The halo is a text of its own, since drawing programs do not know `paint-order`.
      const halo = { fill: 'none', stroke: paper, 'stroke-width': 3, 'stroke-linejoin': 'round', opacity: 0.85 };
      const [anchor, start] =
        box.left > x ? ['start', box.left + 1] : box.right < x ? ['end', box.right - 1] : ['middle', x];
      const written = (look: object): Node[] =>
        rows.map((row, number) => svg('text', { x: start, y: box.top + LINE * (number + 1) - 1.5, ...look }, row));
      nodes.push(
        group({ 'text-anchor': anchor, 'font-weight': bold ? 'bold' : 'normal' }, [
          ...written(halo),
          ...written({ fill: ink }),
        ]),
      );
    }
    return group({ 'font-size': SIZE }, nodes);
  };
  return Plot.dot(labels, { x: 'x', y: 'y', render });
}
