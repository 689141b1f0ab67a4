import * as Plot from '@observablehq/plot';
import { domainIfFlat } from '../figures/extent.js';
import { namedColumns } from '../figures/namedAxes.js';
import type { Drawing, Sheet } from '../figures/Sheet.js';
import { formatNumber } from '../wording.js';
import { colouring, type Grouping } from './grouping.js';

export interface Expression {
  samples: { name: string; value: number }[];
  across: Grouping | null;
  colours: Grouping | null;
  valuesLabel: string;
}

const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
const MOST_SERIES = 8;

/** A gene's values by group: boxes for labels, and for a sequence such as time a line through the medians of each colour. */
export function drawExpression({ samples, across, colours, valuesLabel }: Expression, sheet: Sheet): Drawing {
  const { soft, ink } = sheet.palette;
  const groupOf = (sample: string): string => across?.levelOf.get(sample) ?? (across ? 'No value' : 'All samples');
  const present = new Set(samples.map(({ name }) => groupOf(name)));
  const names = [...new Set([...(across?.levels ?? []), ...present])].filter((level) => present.has(level));
  const { colourOf, legend } = colouring(
    colours ?? (across && across.levels.length <= MOST_SERIES ? across : null),
    sheet.palette,
  );
  const width = Math.min(sheet.width, 260 + 190 * names.length);
  const { x, marginBottom } = namedColumns(names, { room: width - 72, label: across?.name ?? null });

  // Multiples of the golden ratio spread the points evenly, and the same way each time.
  const counts = names.map(() => 0);
  const points = samples.map(({ name, value }) => {
    const group = names.indexOf(groupOf(name));
    return {
      name,
      value,
      group,
      x: group + 0.44 * (((counts[group]++ * GOLDEN_RATIO + 0.5) % 1) - 0.5),
      colour: colourOf(name),
    };
  });
  const isSequence = across?.ordered && names.length > 3;
  const hasSeries = colours && colours.name !== across?.name && colours.levels.length <= MOST_SERIES;
  const box = {
    x: 'group',
    y: 'value',
    x1: ({ group }: { group: number }) => group - 0.3,
    x2: ({ group }: { group: number }) => group + 0.3,
  };
  const summary = isSequence
    ? Plot.line(
        points,
        Plot.groupX({ y: 'median' }, { x: 'group', y: 'value', stroke: hasSeries ? 'colour' : ink, strokeWidth: 2 }),
      )
    : [
        Plot.rect(
          points,
          Plot.groupZ(
            { x1: 'first', x2: 'first', y1: 'p25', y2: 'p75' },
            { ...box, y1: 'value', y2: 'value', z: 'group', stroke: soft },
          ),
        ),
        Plot.ruleY(
          points,
          Plot.groupZ({ x1: 'first', x2: 'first', y: 'median' }, { ...box, z: 'group', stroke: ink, strokeWidth: 2 }),
        ),
      ];

  const panel = sheet.plot({
    width,
    height: 280 + marginBottom,
    marginBottom,
    x: { ...x, type: 'linear', domain: [-0.5, names.length - 0.5] },
    y: { label: valuesLabel, ticks: 6, inset: 10, domain: domainIfFlat(samples.map(({ value }) => value)) },
    grid: 'y',
    marks: [
      sheet.axisLines(),
      Plot.dot(points, { x: 'x', y: 'value', fill: 'colour', fillOpacity: 0.75, r: points.length > 100 ? 2.5 : 3.8 }),
      summary,
      sheet.tips(points, {
        x: (point) => point.x,
        y: ({ value }) => value,
        tip: ({ name, group, value }) => ({ lines: [name, `${names[group]}: ${formatNumber(value)}`] }),
      }),
    ],
  });
  return { panels: [panel], legends: colours && colours.name !== across?.name ? [legend] : [] };
}
