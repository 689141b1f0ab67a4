import { ASPECT_NAMES, aspectColour, ASPECTS } from '../../figures/palette.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import { group, svg } from '../../figures/svg.js';
import type { RegionsFragment } from '../../generated/operations.js';
import { counted, formatNumber } from '../../wording.js';

const RADIUS = 100;
const HEIGHT = 360;
/** From the middle of the diagram, in the order of the aspects. */
const CIRCLES = [
  { centre: [-52, -30], label: [-92, -142] },
  { centre: [52, -30], label: [92, -142] },
  { centre: [0, 60], label: [0, 180] },
];

export const REGIONS: { field: keyof RegionsFragment; name: string; place: number[] }[] = [
  { field: 'processOnly', name: 'Process alone', place: [-96, -52] },
  { field: 'functionOnly', name: 'Function alone', place: [96, -52] },
  { field: 'componentOnly', name: 'Component alone', place: [0, 112] },
  { field: 'processAndFunction', name: 'Process and function', place: [0, -70] },
  { field: 'processAndComponent', name: 'Process and component', place: [-60, 38] },
  { field: 'functionAndComponent', name: 'Function and component', place: [60, 38] },
  { field: 'allThree', name: 'All three', place: [0, 2] },
];

export function drawVenn({ venn }: { venn: RegionsFragment }, { width, palette }: Sheet): Drawing {
  const [x, y] = [width / 2, 166];
  const sets = ASPECTS.flatMap((aspect, index) => {
    const { centre, label } = CIRCLES[index];
    const colour = aspectColour(palette, aspect);
    return [
      svg('circle', {
        cx: centre[0],
        cy: centre[1],
        r: RADIUS,
        fill: colour,
        'fill-opacity': 0.16,
        stroke: colour,
        'stroke-width': 1.5,
      }),
      svg('text', { x: label[0], y: label[1], 'font-weight': 'bold' }, ASPECT_NAMES[aspect]),
    ];
  });
  const counts = REGIONS.map(({ field, place }) =>
    svg('text', { x: place[0], y: place[1] + 5, 'font-size': 15 }, formatNumber(venn[field])),
  );
  const targets = REGIONS.map(({ field, name, place }) => ({
    x: x + place[0],
    y: y + place[1],
    box: [46, 22] as [number, number],
    tip: () => ({ lines: [name, counted(venn[field], 'gene')] }),
  }));
  const node = group({ transform: `translate(${x},${y})`, 'text-anchor': 'middle' }, [...sets, ...counts]);
  return { panels: [{ node, width, height: HEIGHT, targets }] };
}
