import * as Plot from '@observablehq/plot';
import { colouring, type Grouping } from '../../dataset/grouping.js';
import { domainIfFlat } from '../../figures/extent.js';
import { namedColumns } from '../../figures/namedAxes.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import { formatNumber } from '../../wording.js';

export interface Answer {
  samples: { name: string; value: number }[];
  across: Grouping;
  /** Of an interaction: each of its levels gets a line through its means. */
  lines: Grouping | null;
  curve: { x: number; y: number }[];
  valuesLabel: string;
}

/** A gene along a trend with its fitted curve, or each group's course over a second attribute. */
export function drawAnswer({ samples, across, lines, curve, valuesLabel }: Answer, sheet: Sheet): Drawing {
  const { colourOf, legend } = colouring(lines, sheet.palette);
  const isToScale = !lines || (across.numeric && across.levels.length > 2);
  const points = samples.map(({ name, value }) => {
    const level = across.levelOf.get(name)!;
    const x = isToScale ? Number(level) : across.levels.indexOf(level);
    return { name, value, level, x, colour: colourOf(name) };
  });
  const named = namedColumns(across.levels, { room: sheet.width - 72, label: across.name });
  const marginBottom = isToScale ? 42 : named.marginBottom;
  const panel = sheet.plot({
    height: 290 + marginBottom,
    marginBottom,
    x: isToScale
      ? { label: across.name, inset: 12 }
      : { ...named.x, type: 'linear', domain: [-0.5, across.levels.length - 0.5] },
    y: { label: valuesLabel, ticks: 6, inset: 10, domain: domainIfFlat(samples.map(({ value }) => value)) },
    grid: 'y',
    marks: [
      sheet.axisLines(),
      Plot.dot(points, { x: 'x', y: 'value', fill: 'colour', fillOpacity: 0.55, r: points.length > 100 ? 2.5 : 3.8 }),
      lines &&
        Plot.line(points, Plot.groupX({ y: 'mean' }, { x: 'x', y: 'value', stroke: 'colour', strokeWidth: 2.5 })),
      Plot.line(curve, { x: 'x', y: 'y', stroke: sheet.palette.ink, strokeWidth: 2.5 }),
      sheet.tips(points, {
        x: ({ x }) => x,
        y: ({ value }) => value,
        tip: ({ name, level, value }) => ({ lines: [name, `${across.name} ${level}: ${formatNumber(value)}`] }),
      }),
    ],
  });
  return { panels: [panel], legends: [legend] };
}
