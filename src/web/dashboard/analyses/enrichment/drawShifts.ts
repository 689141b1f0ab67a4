import * as Plot from '@observablehq/plot';
import { reach } from '../../figures/extent.js';
import { namedRows } from '../../figures/namedAxes.js';
import type { Drawing, Panel, Sheet } from '../../figures/Sheet.js';
import type { TestedShiftFragment } from '../../generated/operations.js';
import { counted } from '../../wording.js';
import { describeShift } from './shiftColumns.js';

export interface ShiftBar {
  name: string;
  key: string;
  annotatedCount: number;
  shift: TestedShiftFragment;
}

/** Rising and falling sets side by side, over the same range. */
export function drawShifts({ bars }: { bars: ShiftBar[] }, sheet: Sheet): Drawing {
  const { up, down, soft } = sheet.palette;
  const sides = [true, false]
    .map((rises) => bars.filter(({ shift }) => shift.up === rises))
    .filter((side) => side.length > 0);
  const width = sheet.panelWidth(sides.length, 420);
  const most = reach(bars.map(({ shift }) => shift.size));

  function panelOf(side: ShiftBar[]): Panel {
    const rises = side[0].shift.up;
    const place = { x: ({ shift }: ShiftBar) => shift.size, y: (_: ShiftBar, row: number) => row };
    return sheet.plot({
      title: rises ? 'Rising' : 'Falling',
      width,
      height: 48 + 22 * side.length,
      marginTop: 4,
      ...namedRows(
        side.map(({ name }) => name),
        0.6 * width,
      ),
      x: { label: 'Mean log₂ fold change', domain: rises ? [0, most] : [-most, 0], ticks: 3, clamp: true },
      grid: 'x',
      marks: [
        Plot.barX(side, {
          ...place,
          fill: rises ? up : down,
          fillOpacity: ({ shift }: ShiftBar) => (shift.significant === false ? 0.35 : 1),
          insetTop: 2,
          insetBottom: 2,
        }),
        Plot.ruleX([0], { stroke: soft }),
        sheet.tips(side, {
          ...place,
          tip: ({ name, key, annotatedCount, shift }) => ({
            key,
            lines: [name, counted(annotatedCount, 'gene'), ...describeShift(shift)],
          }),
          box: [width, 22],
        }),
      ],
      opacity: { type: 'identity' },
    });
  }
  return { panels: sides.map(panelOf) };
}
