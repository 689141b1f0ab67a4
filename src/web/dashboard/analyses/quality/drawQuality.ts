import * as Plot from '@observablehq/plot';
import { colouring, type Grouping } from '../../dataset/grouping.js';
import { namedColumns } from '../../figures/namedAxes.js';
import { scatterPanel, zeroLines } from '../../figures/scatterPanel.js';
import type { Drawing, Sheet, Tip } from '../../figures/Sheet.js';
import type { CheckedSampleFragment as Sample } from '../../generated/operations.js';
import { componentLabel } from '../../results/components.js';
import { formatNumber } from '../../wording.js';

interface Samples {
  samples: Sample[];
  grouping: Grouping | null;
}

const FEW_SAMPLES = 24;

function tipOf({ sample: { name }, outlierReasons }: Sample, grouping: Grouping | null, ...more: string[]): Tip {
  const level = grouping ? [`${grouping.name}: ${grouping.levelOf.get(name) ?? 'none'}`] : [];
  return { lines: [name, ...level, ...more, ...outlierReasons] };
}

export function drawSamplePca(
  { samples, grouping, explained, across, upward }: Samples & { explained: number[]; across: number; upward: number },
  sheet: Sheet,
): Drawing {
  const { colourOf, legend } = colouring(grouping, sheet.palette);
  const place = ({ scores }: Sample): [number, number] => [scores[across] ?? 0, scores[upward] ?? 0];
  const outliers = samples.filter(({ outlier }) => outlier);
  const { ink } = sheet.palette;
  const panel = scatterPanel([...outliers, ...samples.filter(({ outlier }) => !outlier)], sheet, {
    place,
    colour: ({ sample }) => colourOf(sample.name),
    name: ({ sample, outlier }) => (outlier || samples.length <= FEW_SAMPLES) && sample.name,
    labels: FEW_SAMPLES,
    tip: (sample) => tipOf(sample, grouping),
    guides: [zeroLines(sheet), Plot.dot(outliers.map(place), { r: 6.5, stroke: ink, strokeWidth: 1 })],
    x: { label: componentLabel(explained, across) },
    y: { label: componentLabel(explained, upward) },
  });
  const marked = outliers.length > 0 ? [{ label: 'Outlier', colour: ink, shape: 'ring' as const }] : [];
  return { panels: [panel], legends: [legend, { swatches: marked }] };
}

export function drawDistributions({ samples, grouping }: Samples, sheet: Sheet): Drawing {
  const { colourOf, legend } = colouring(grouping, sheet.palette);
  const boxes = samples.flatMap((sample, column) =>
    sample.distribution ? { ...sample.distribution, sample, column, colour: colourOf(sample.sample.name) } : [],
  );
  const room = sheet.width - 72;
  const axis = namedColumns(
    samples.map(({ sample }) => sample.name),
    { room, label: 'Sample', type: 'band' },
  );
  const isDense = room / samples.length < 5;
  const panel = sheet.plot({
    height: 260 + axis.marginBottom,
    marginBottom: axis.marginBottom,
    x: { ...axis.x, round: false, padding: isDense ? 0 : 0.25 },
    y: { label: 'Expression (log scale)', ticks: 6, inset: 6 },
    grid: 'y',
    marks: [
      sheet.axisLines(),
      Plot.ruleX(boxes, {
        x: 'column',
        y1: 'minimum',
        y2: 'maximum',
        stroke: 'colour',
        strokeOpacity: isDense ? 0.3 : 0.7,
      }),
      Plot.barY(boxes, { x: 'column', y1: 'lowerQuartile', y2: 'upperQuartile', fill: 'colour' }),
      Plot.tickY(boxes, { x: 'column', y: 'median', stroke: sheet.palette.paper, strokeWidth: 1.5 }),
      sheet.tips(boxes, {
        x: ({ column }) => column,
        y: ({ median }) => median,
        spans: 'column',
        tip: ({ sample, median }) => tipOf(sample, grouping, `Median ${formatNumber(median)}`),
      }),
    ],
  });
  return { panels: [panel], legends: [legend] };
}

export function drawLibrarySizes({ samples, grouping }: Samples, sheet: Sheet): Drawing {
  const { colourOf, legend } = colouring(grouping, sheet.palette);
  const axis = namedColumns(
    samples.map(({ sample }) => sample.name),
    { room: sheet.width - 72, label: 'Sample', type: 'band' },
  );
  const place = { x: (_: Sample, column: number) => column, y: ({ librarySize }: Sample) => librarySize };
  const panel = sheet.plot({
    height: 180 + axis.marginBottom,
    marginBottom: axis.marginBottom,
    x: { ...axis.x, round: false },
    y: { label: 'Reads', ticks: 4, tickFormat: '~s' },
    grid: 'y',
    marks: [
      sheet.axisLines(),
      Plot.barY(samples, { ...place, fill: ({ sample }: Sample) => colourOf(sample.name) }),
      sheet.tips(samples, {
        ...place,
        spans: 'column',
        tip: (sample) => tipOf(sample, grouping, `${formatNumber(sample.librarySize!)} reads`),
      }),
    ],
  });
  return { panels: [panel], legends: [legend] };
}
