import * as Plot from '@observablehq/plot';
import { domainIfFlat } from './extent.js';
import { type PointLabel, pointLabels } from './pointLabels.js';
import type { Panel, PlotOptions, Sheet, Tip } from './Sheet.js';

const LABELS = 14;

export interface Scatter<Datum> extends Partial<Omit<PlotOptions, 'marks' | 'label'>> {
  place: (datum: Datum) => [number, number];
  colour: (datum: Datum) => string;
  radius?: (datum: Datum) => number;
  tip: (datum: Datum) => Tip;
  /** The first few points that have a name get a label. */
  name?: (datum: Datum) => string | null | false;
  labels?: number;
  /** Drawn below the points. */
  guides?: Plot.Markish;
  /** Drawn above them; its labels are placed before theirs. */
  overlay?: { marks: Plot.Markish; labels: PointLabel[] };
}

/** A scatter plot of data that come with the most interesting first; those are drawn on top. */
export function scatterPanel<Datum>(data: readonly Datum[], sheet: Sheet, options: Scatter<Datum>): Panel {
  const {
    place,
    colour,
    radius,
    tip,
    name,
    labels = LABELS,
    guides,
    overlay,
    width = sheet.width,
    x,
    y,
    ...plot
  } = options;
  const usualRadius = data.length > 3000 ? 1.8 : data.length > 300 ? 2.6 : 4.5;
  const points = data.map((datum) => {
    const [x, y] = place(datum);
    return { x, y, datum, fill: colour(datum), r: radius?.(datum) ?? usualRadius, text: name?.(datum) || '' };
  });
  const named = points.filter(({ text }) => text).slice(0, labels);
  for (const point of named) point.r = Math.max(point.r, 3);
  // Whatever their order, faint points go below all others, and those that are to stand out above.
  const layer = ({ fill }: { fill: string }): number =>
    Number(fill === sheet.palette.up) - Number(fill === sheet.palette.faint);
  const layered = points.toReversed().sort((a, b) => layer(a) - layer(b));

  return sheet.plot({
    width,
    height: Math.round(Math.min(440, Math.max(300, width * 0.72))),
    inset: 10,
    x: { ticks: Math.round(width / 90), domain: domainIfFlat(points.map((point) => point.x)), ...x },
    y: { ticks: 6, domain: domainIfFlat(points.map((point) => point.y)), ...y },
    r: { type: 'identity' },
    ...plot,
    marks: [
      sheet.axisLines(),
      guides,
      Plot.dot(layered, {
        x: 'x',
        y: 'y',
        r: 'r',
        fill: 'fill',
        fillOpacity: data.length > 300 ? 0.65 : 0.85,
        sort: null,
      }),
      overlay?.marks,
      pointLabels([...(overlay?.labels ?? []), ...named], { crowd: points, palette: sheet.palette }),
      sheet.tips(points, { x: ({ x }) => x, y: ({ y }) => y, tip: ({ datum }) => tip(datum) }),
    ],
  });
}

/** How a line that is there for reference looks. */
export function guideLine({ palette }: Sheet): Plot.MarkOptions {
  return { stroke: palette.soft, strokeWidth: 0.8, strokeDasharray: '4 3' };
}

export function diagonal(sheet: Sheet, [low, high]: number[]): Plot.Markish {
  return Plot.line(
    [
      [low, low],
      [high, high],
    ],
    guideLine(sheet),
  );
}

export function zeroLines({ palette }: Sheet): Plot.Markish {
  return [Plot.ruleX([0], { stroke: palette.rule }), Plot.ruleY([0], { stroke: palette.rule })];
}
