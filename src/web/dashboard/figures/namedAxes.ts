import type { PlotOptions } from './Sheet.js';
import { fitText, widest } from './svg.js';

const LINE = 14;
const LONGEST_TURNED = 150;

type AxisOptions<Axis extends 'x' | 'y'> = Required<Pick<PlotOptions, Axis>>;

// Both axes run over positions and not over names, since two rows or columns may have one name.
const positions = (names: readonly string[]): number[] => names.map((_, index) => index);

/** An axis of names from top to bottom, with the margin that they need. */
export function namedRows(names: readonly string[], room: number): AxisOptions<'y'> & { marginLeft: number } {
  const width = Math.min(widest(names), room);
  const tickFormat = (index: number): string => fitText(names[index], width);
  return {
    marginLeft: Math.ceil(width) + 12,
    y: { type: 'band', domain: positions(names), tickFormat, tickSize: 0, tickPadding: 7, label: null },
  };
}

/** An axis of names from left to right. They are turned, and then thinned out, as far as they must be to fit. */
export function namedColumns(
  names: readonly string[],
  {
    room,
    label,
    type = 'point',
    longest = LONGEST_TURNED,
  }: { room: number; label: string | null; type?: 'point' | 'band'; longest?: number },
): AxisOptions<'x'> & { marginBottom: number } {
  const step = room / names.length;
  const needed = widest(names) + 6;
  // Numbers such as hours read better level, and those that are left out can be guessed.
  const level = needed <= step || names.every((name) => /^-?[\d.]{1,5}$/.test(name));
  const every = Math.ceil((level ? needed : LINE) / step);
  const depth = level ? LINE : Math.min(widest(names), longest) + 4;
  return {
    marginBottom: Math.ceil(depth) + (label ? 28 : 10),
    x: {
      type,
      label,
      domain: positions(names),
      ticks: positions(names).filter((index) => index % every === 0),
      tickFormat: (index: number) => fitText(names[index], level ? needed : longest),
      tickRotate: level ? 0 : -90,
    },
  };
}
