import * as Plot from '@observablehq/plot';
import { formatNumber } from '../wording.js';
import { extent } from './extent.js';
import type { Swatch } from './legend.js';
import { namedRows } from './namedAxes.js';
import { guideLine } from './scatterPanel.js';
import type { Drawing, Sheet } from './Sheet.js';

export interface Effect {
  name: string;
  estimate: number;
  lower?: number;
  upper?: number;
  kind: 'significant' | 'other' | 'replicated' | 'unreplicated' | 'pooled';
  key?: string;
}

export interface Intervals {
  effects: Effect[];
  axis: string;
  ratios?: boolean;
  /** What the lines span, if not a 95% interval. */
  interval?: string;
}

const SMALL_RATIOS = [0.25, 0.33, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 3, 4];

/** Round ratios within the effects' range, as their logarithms. */
function ratioTicks(effects: Effect[]): number[] {
  const ends = effects.flatMap(({ estimate, lower = estimate, upper = estimate }) => [lower, upper]);
  const [low, high] = extent([1, ...ends].map(Math.log2));
  const step = Math.ceil((high - low) / 6);
  const ticks =
    high - low <= 2 ? SMALL_RATIOS.map(Math.log2) : Array.from({ length: 13 }, (_, index) => step * (index - 6));
  return ticks.filter((tick) => tick >= low && tick <= high);
}

/** A forest plot. Ratios lie on a logarithmic axis around 1, differences around 0. */
export function drawIntervals({ effects, axis, ratios, interval = '95% interval' }: Intervals, sheet: Sheet): Drawing {
  const at =
    (field: 'estimate' | 'lower' | 'upper') =>
    (effect: Effect): number | undefined =>
      ratios ? Math.log2(effect[field]!) : effect[field];
  const { primary, soft, categories } = sheet.palette;
  const kinds: Record<Effect['kind'], Swatch> = {
    significant: { label: 'Significant', colour: primary },
    other: { label: 'Not significant', colour: soft, shape: 'ring' },
    replicated: { label: 'Replicates', colour: primary },
    unreplicated: { label: 'Does not replicate', colour: soft, shape: 'ring' },
    pooled: { label: 'Pooled', colour: categories[1] },
  };
  const y = (_: Effect, row: number): number => row;
  const stroke = ({ kind }: Effect): string => kinds[kind].colour;
  const panel = sheet.plot({
    height: 52 + (effects.length > 10 ? 19 : 32) * effects.length,
    ...namedRows(
      effects.map(({ name }) => name),
      0.52 * sheet.width,
    ),
    x: {
      label: axis,
      ticks: 5,
      inset: 12,
      ...(ratios && {
        ticks: ratioTicks(effects),
        tickFormat: (tick: number) => String(Number((2 ** tick).toPrecision(3))),
      }),
    },
    marks: [
      sheet.axisLines(),
      Plot.ruleX([0], guideLine(sheet)),
      Plot.ruleY(effects, { y, x1: at('lower'), x2: at('upper'), stroke, strokeWidth: 1.5 }),
      Plot.dot(effects, {
        y,
        x: at('estimate'),
        r: 4.5,
        stroke,
        fill: (effect: Effect) => (kinds[effect.kind].shape ? sheet.palette.paper : stroke(effect)),
      }),
      sheet.tips(effects, {
        x: at('estimate'),
        y,
        spans: 'row',
        tip: ({ name, key, estimate, lower, upper }) => ({
          key,
          lines: [
            name,
            formatNumber(estimate) +
              (lower === undefined ? '' : ` (${formatNumber(lower)} to ${formatNumber(upper!)})`),
          ],
        }),
      }),
    ],
  });
  const swatches = (Object.keys(kinds) as Effect['kind'][])
    .filter((kind) => effects.some((effect) => effect.kind === kind))
    .map((kind) => kinds[kind]);
  if (effects.some(({ lower }) => lower !== undefined)) swatches.push({ label: interval, colour: soft, shape: 'line' });
  return { panels: [panel], legends: [{ swatches }] };
}
