import * as Plot from '@observablehq/plot';
import { namedColumns } from '../../figures/namedAxes.js';
import { levelColours } from '../../figures/palette.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import type { ClassifiedSampleFragment as Sample } from '../../generated/operations.js';
import { formatPercent } from '../../wording.js';

const ACTUAL_BAND = { y1: 1.03, y2: 1.08 };

/** A stacked bar for each sample, by predicted class and the surest first. */
export function drawProbabilities(
  { samples, classes }: { samples: Sample[]; classes: string[] },
  sheet: Sheet,
): Drawing {
  const colours = levelColours(sheet.palette, classes.length);
  const rank = ({ predicted, probabilities }: Sample): number =>
    classes.indexOf(predicted) - Math.max(...probabilities) / 2;
  const sorted = samples.toSorted((a, b) => rank(a) - rank(b));
  const parts = sorted.flatMap(({ probabilities }, x) =>
    probabilities.map((y, index) => ({ x, y, fill: colours[index] })),
  );
  const known = sorted.flatMap(({ actual }, x) =>
    actual === null ? [] : { x, fill: colours[classes.indexOf(actual)] },
  );
  const marginRight = known.length > 0 ? 48 : 16;
  const room = sheet.width - 56 - marginRight;
  const axis = namedColumns(
    sorted.map(({ sample }) => sample.name),
    { room, label: 'Sample', type: 'band' },
  );

  const panel = sheet.plot({
    height: 240 + axis.marginBottom,
    marginRight,
    marginBottom: axis.marginBottom,
    x: { ...axis.x, round: false, padding: room / samples.length < 5 ? 0 : 0.12 },
    y: { label: 'Probability', ticks: [0, 0.25, 0.5, 0.75, 1], tickFormat: '.0%' },
    marks: [
      Plot.barY(parts, { x: 'x', y: 'y', fill: 'fill' }),
      Plot.barY(known, { x: 'x', ...ACTUAL_BAND, fill: 'fill' }),
      Plot.text(known.slice(0, 1), {
        y: () => (ACTUAL_BAND.y1 + ACTUAL_BAND.y2) / 2,
        text: () => 'Actual',
        frameAnchor: 'right',
        textAnchor: 'start',
        dx: 5,
      }),
      sheet.tips(sorted, {
        x: (_, column) => column,
        y: () => 0.5,
        spans: 'column',
        tip: ({ sample, probabilities }) => ({
          lines: [sample.name, ...classes.map((name, index) => `${name}: ${formatPercent(probabilities[index])}`)],
        }),
      }),
    ],
  });
  return {
    panels: [panel],
    legends: [
      { title: 'Class', swatches: classes.map((label, index) => ({ label, colour: colours[index], shape: 'square' })) },
    ],
  };
}
