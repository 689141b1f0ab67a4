import * as Plot from '@observablehq/plot';
import type { ReactNode } from 'react';
import { Figure } from '../../figures/Figure.js';
import { namedColumns, namedRows } from '../../figures/namedAxes.js';
import { inkOn, ramp } from '../../figures/palette.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import type { RecognitionFragment } from '../../generated/operations.js';
import { number, tableOf, text } from '../../tables/columns.js';
import { counted, formatNumber, formatPercent } from '../../wording.js';

interface Props {
  classes: RecognitionFragment[];
  confusion: number[][];
}

const METRICS = [
  ['precision', 'Precision'],
  ['recall', 'Recall'],
  ['f1', 'F1'],
] as const;

function drawConfusion({ classes, confusion }: Props, sheet: Sheet): Drawing {
  const stops = [sheet.palette.rule, sheet.palette.primary];
  const colour = ramp(stops, [0, 1]);
  const names = classes.map(({ name }) => name);
  const cells = confusion.flatMap((counts, actual) =>
    counts.map((count, predicted) => ({ actual, predicted, count, share: count / (classes[actual].support || 1) })),
  );
  type Cell = (typeof cells)[number];
  const rows = namedRows(names, 140);
  const marginLeft = rows.marginLeft + 22;
  const across = Math.min(190, (sheet.width - marginLeft) / names.length);
  const columns = namedColumns(names, { room: across * names.length, label: 'Predicted class', type: 'band' });
  const panel = sheet.plot({
    width: marginLeft + across * names.length,
    height: Math.max(200, 26 * names.length) + columns.marginBottom,
    marginTop: 0,
    marginRight: 0,
    marginLeft,
    marginBottom: columns.marginBottom,
    x: { ...columns.x, tickSize: 0, padding: 0 },
    y: { ...rows.y, label: 'Actual class', padding: 0 },
    marks: [
      Plot.cell(cells, { x: 'predicted', y: 'actual', fill: ({ share }: Cell) => colour(share), inset: 1, rx: 3 }),
      Plot.text(cells, {
        x: 'predicted',
        y: 'actual',
        text: ({ count }: Cell) => (across < 26 && count === 0 ? '' : formatNumber(count)),
        fill: ({ share }: Cell) => inkOn(colour(share)),
        fontSize: across > 60 ? 15 : across > 26 ? 12 : 9,
      }),
      sheet.tips(cells, {
        x: ({ predicted }) => predicted,
        y: ({ actual }) => actual,
        tip: ({ actual, predicted, count, share }) => ({
          lines: [
            `${names[actual]} taken for ${names[predicted]}`,
            `${counted(count, 'time')}, ${formatPercent(share)} of that class`,
          ],
        }),
      }),
    ],
  });
  return { panels: [panel], legends: [{ title: 'Share of the actual class', stops, domain: [0, 1] }] };
}

function drawMetrics({ classes }: Pick<Props, 'classes'>, sheet: Sheet): Drawing {
  const { categories, soft } = sheet.palette;
  const height = classes.length > 6 ? 9 : Math.max(13, Math.floor(48 / classes.length));
  const step = 3 * height + 14;
  const bars = METRICS.map(([metric, label], index) => {
    const [top, inset] = [7 + index * height, 7 + (2 - index) * height];
    const place = { x: (one: RecognitionFragment) => one[metric], y: (_: unknown, row: number) => row };
    const figure = (one: RecognitionFragment): string => one[metric].toFixed(2);
    return [
      Plot.barX(classes, { ...place, fill: categories[index], insetTop: top, insetBottom: inset + 1 }),
      Plot.text(classes, {
        ...place,
        text: figure,
        dy: (index - 1) * height,
        dx: 4,
        textAnchor: 'start',
        fontSize: Math.min(11, height),
        fill: soft,
      }),
      label === 'F1' &&
        sheet.tips(classes, {
          ...place,
          spans: 'row',
          tip: (one) => ({
            lines: [
              one.name,
              ...METRICS.map(([key, name]) => `${name} ${one[key].toFixed(3)}`),
              counted(one.support, 'prediction'),
            ],
          }),
        }),
    ].filter((mark) => mark !== false);
  });
  const rows = namedRows(
    classes.map(({ name }) => name),
    160,
  );
  const panel = sheet.plot({
    height: step * classes.length + 42,
    marginTop: 0,
    marginRight: 34,
    marginLeft: rows.marginLeft,
    y: { ...rows.y, padding: 0 },
    x: { label: 'Score', domain: [0, 1], ticks: 5 },
    grid: 'x',
    marks: [sheet.axisLines(), bars],
  });
  return {
    panels: [panel],
    legends: [{ swatches: METRICS.map(([, label], index) => ({ label, colour: categories[index], shape: 'square' })) }],
  };
}

/** How well each class is recognised, and what it is taken for. */
export function ClassFigures({ classes, confusion }: Props): ReactNode {
  const name = text('Class', (row: RecognitionFragment) => row.name);
  const counts = classes.map((predicted, column) =>
    number(`Taken for ${predicted.name}`, (row: RecognitionFragment) => confusion[classes.indexOf(row)][column]),
  );
  const metrics = METRICS.map(([metric, label]) => number(label, (row: RecognitionFragment) => row[metric]));
  return (
    <div className="pair">
      <Figure
        title="Confusion matrix"
        caption="Predictions for unseen samples, over all repeats. Right ones lie on the diagonal."
        draw={drawConfusion}
        data={{ classes, confusion }}
        table={tableOf(classes, [name, ...counts])}
      />
      <Figure
        title="Metrics by class"
        caption="Precision is the share of a class's predictions that are right; recall, the share of it that is found."
        draw={drawMetrics}
        data={{ classes }}
        table={tableOf(classes, [name, ...metrics, number('Support', (row) => row.support)])}
      />
    </div>
  );
}
