import * as Plot from '@observablehq/plot';
import { formatNumber } from '../wording.js';
import type { Swatch } from './legend.js';
import { namedRows } from './namedAxes.js';
import { guideLine } from './scatterPanel.js';
import type { Drawing, Sheet } from './Sheet.js';

export interface Effect {
  name: string;
  estimate: number;
  lower?: number;
  upper?: number;
  kind: 'significant' | 'other' | 'pooled';
  key?: string;
}

/** An estimate with the 95% interval of its standard error, if it has one. */
export function withInterval(estimate: number, error: number | null): Pick<Effect, 'estimate' | 'lower' | 'upper'> {
  return error === null ? { estimate } : { estimate, lower: estimate - 1.96 * error, upper: estimate + 1.96 * error };
}

/** A forest plot. Ratios lie on a logarithmic axis around 1, differences around 0. */
export function drawIntervals(
  { effects, axis, ratios }: { effects: Effect[]; axis: string; ratios?: boolean },
  sheet: Sheet,
): Drawing {
  const { primary, soft, categories } = sheet.palette;
  const kinds: Record<Effect['kind'], Swatch> = {
    significant: { label: 'Significant', colour: primary },
    other: { label: 'Not significant', colour: soft, shape: 'ring' },
    pooled: { label: 'Pooled', colour: categories[1] },
  };
  const y = (_: Effect, row: number): number => row;
  const stroke = ({ kind }: Effect): string => kinds[kind].colour;
  const panel = sheet.plot({
    height: 52 + 28 * effects.length,
    ...namedRows(
      effects.map(({ name }) => name),
      0.52 * sheet.width,
    ),
    x: { label: axis, ticks: 5, inset: 12, ...(ratios && { type: 'log', base: 2, tickFormat: '.3~r' }) },
    marks: [
      sheet.axisLines(),
      Plot.ruleX([ratios ? 1 : 0], guideLine(sheet)),
      Plot.ruleY(effects, { y, x1: 'lower', x2: 'upper', stroke, strokeWidth: 1.5 }),
      Plot.dot(effects, {
        y,
        x: 'estimate',
        r: 4.5,
        stroke,
        fill: (effect: Effect) => (effect.kind === 'other' ? sheet.palette.paper : stroke(effect)),
      }),
      sheet.tips(effects, {
        x: ({ estimate }) => estimate,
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
  if (effects.some(({ lower }) => lower !== undefined))
    swatches.push({ label: '95% interval', colour: soft, shape: 'line' });
  return { panels: [panel], legends: [{ swatches }] };
}
