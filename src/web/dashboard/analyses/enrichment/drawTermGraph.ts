import { Graph, layout } from '@dagrejs/dagre';
import { extent } from '../../figures/extent.js';
import { inkOn, ramp } from '../../figures/palette.js';
import type { Drawing, Sheet, Target } from '../../figures/Sheet.js';
import { group, svg, wrapText } from '../../figures/svg.js';
import type { TestedTermFragment } from '../../generated/operations.js';
import type { Outline } from './outlineGraph.js';
import { describeTest } from './termColumns.js';

interface Point {
  x: number;
  y: number;
}

const LETTERS = 11;
const ROOMY = { box: { width: 156, height: 46 }, lines: 3, ranksep: 44 };
const NARROW = { box: { width: 106, height: 58 }, lines: 4, ranksep: 28 };
const LEAST_SCALE = 0.8;

function arrange(
  { terms, edges }: Outline,
  { box, ranksep }: typeof ROOMY,
): { width: number; height: number; boxes: Point[]; paths: Point[][] } {
  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 12, edgesep: 8, ranksep, marginx: 2, marginy: 2 });
  for (const { accession } of terms) graph.setNode(accession, { ...box });
  for (const { parent, child } of edges) graph.setEdge(parent, child, {});
  layout(graph);
  const boxOf = (accession: string): Point => graph.node(accession) as Point;
  const paths = edges.map(({ parent, child }) => {
    const [from, to] = [boxOf(parent), boxOf(child)];
    // Dagre gives a point in every gap and every column that an edge crosses. It must run level through the columns.
    const crossings = (graph.edge(parent, child) as { points: Point[] }).points
      .slice(1, -1)
      .filter((_, index) => index % 2 === 1);
    return [from, ...crossings, to]
      .flatMap(({ x, y }) => [
        { x: x - box.width / 2, y },
        { x: x + box.width / 2, y },
      ])
      .slice(1, -1);
  });
  return {
    ...(graph.graph() as { width: number; height: number }),
    boxes: terms.map(({ accession }) => boxOf(accession)),
    paths,
  };
}

function curve(points: Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    if (index === 0) return `M${x},${y}`;
    const middle = (points[index - 1].x + x) / 2;
    return `C${middle},${points[index - 1].y} ${middle},${y} ${x},${y}`;
  });
  return steps.join('');
}

export function drawTermGraph(
  { outline, tests }: { outline: Outline; tests: TestedTermFragment[] },
  sheet: Sheet,
): Drawing {
  const { sequential, soft, paper, ink } = sheet.palette;
  const look = 0.9 * arrange(outline, ROOMY).width > sheet.width ? NARROW : ROOMY;
  const { box } = look;
  const { width, height, boxes, paths } = arrange(outline, look);
  const scale = Math.max(LEAST_SCALE, Math.min(1.15, sheet.width / width));
  const left = Math.max(0, (sheet.width - scale * width) / 2);
  const strengths = extent(tests.filter(({ retained }) => retained).map(({ fisher }) => -fisher.log10P));
  const colour = ramp(sequential, strengths);

  const lines = paths.map((points, index) =>
    svg('path', {
      d: curve(points),
      fill: 'none',
      stroke: soft,
      'stroke-dasharray': outline.edges[index].direct ? 'none' : '4 3',
    }),
  );
  const targets: Target[] = [];
  const nodes = outline.terms.map(({ accession, name }, index) => {
    const { x, y } = boxes[index];
    const test = tests.find(({ term }) => term.accession === accession);
    const fill = test?.retained ? colour(-test.fisher.log10P) : paper;
    const tip = { key: test && accession, lines: [name, accession, ...(test ? describeTest(test) : [])] };
    targets.push({ x: left + scale * x, y: scale * y, box: [scale * box.width, scale * box.height], tip: () => tip });
    const words = wrapText(name.replaceAll('_', ' '), { width: box.width - 8, lines: look.lines, size: LETTERS }).map(
      (line, row, { length }) =>
        svg('text', { x, y: y + 4 + 12.5 * (row - (length - 1) / 2), fill: test?.retained ? inkOn(fill) : ink }, line),
    );
    const frame = {
      x: x - box.width / 2,
      y: y - box.height / 2,
      ...box,
      rx: 6,
      fill,
      stroke: test?.retained ? fill : soft,
    };
    return group({}, [svg('rect', frame), ...words]);
  });

  const node = group(
    { transform: `translate(${left},0) scale(${scale})`, 'text-anchor': 'middle', 'font-size': LETTERS },
    [...lines, ...nodes],
  );
  return {
    panels: [{ node, width: Math.floor(left + scale * width), height: scale * height, targets }],
    legends: [
      strengths[0] < Infinity
        ? { title: 'Retained, −log₁₀ p', stops: sequential, domain: strengths }
        : { swatches: [] },
      {
        swatches: [
          { label: 'Not retained', colour: soft, shape: 'ring' },
          { label: 'Parent and child', colour: soft, shape: 'line' },
          { label: 'With terms between', colour: soft, shape: 'dashes' },
        ],
      },
    ],
  };
}
