import * as Plot from '@observablehq/plot';
import type { Aspect } from '../generated/operations.js';

export interface Palette {
  paper: string;
  ink: string;
  soft: string;
  rule: string;
  /** For what is there but not of interest. */
  faint: string;
  primary: string;
  /** For a crowd of points, over which ink must stay legible. */
  mild: string;
  up: string;
  down: string;
  /** Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness. */
  categories: string[];
  /** From little to much; lightness alone carries the order. */
  sequential: string[];
  /** From low over the middle to high. */
  diverging: string[];
}

export const PALETTES: Record<'light' | 'dark', Palette> = {
  light: {
    paper: '#ffffff',
    ink: '#1b2430',
    soft: '#5a6676',
    rule: '#e6eaef',
    faint: '#b4bdc8',
    primary: '#0072b2',
    mild: '#56b4e9',
    up: '#d55e00',
    down: '#0072b2',
    categories: ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#30363d', '#c9bb1c'],
    sequential: ['#f3c63f', '#6cbf6a', '#21918c', '#3b528b', '#440154'],
    diverging: ['#08519c', '#6baed6', '#f5f5f3', '#f1a263', '#b33d00'],
  },
  dark: {
    paper: '#171c24',
    ink: '#e4e9f0',
    soft: '#9ba7b7',
    rule: '#29313d',
    faint: '#566273',
    primary: '#4aa8e8',
    mild: '#2f7db5',
    up: '#f5853f',
    down: '#4aa8e8',
    categories: ['#3d9be0', '#f0b02a', '#22bd90', '#e08fbd', '#a5dcfa', '#f0762b', '#e4e9f0', '#f0e442'],
    sequential: ['#6a4c9c', '#4472b0', '#25a09a', '#6fcf62', '#fde725'],
    diverging: ['#7cc4f5', '#2b6ca3', '#22272f', '#b0561a', '#ffb070'],
  },
};

export const ASPECT_NAMES: Record<Aspect, string> = {
  BIOLOGICAL_PROCESS: 'Biological process',
  MOLECULAR_FUNCTION: 'Molecular function',
  CELLULAR_COMPONENT: 'Cellular component',
};
export const ASPECTS = Object.keys(ASPECT_NAMES) as Aspect[];

export function aspectColour({ categories }: Palette, aspect: Aspect): string {
  return categories[ASPECTS.indexOf(aspect)];
}

/** A colour for any value of the domain, along evenly spaced stops. */
export function ramp(stops: string[], [low, high]: number[]): (value: number) => string {
  const domain = stops.map((_, index) => index / (stops.length - 1));
  const scale = Plot.scale({ color: { type: 'linear', domain, range: stops, interpolate: 'lab', clamp: true } });
  return (value) => scale.apply(high > low ? (value - low) / (high - low) : 1) as string;
}

/** Distinct colours while there are enough, else a ramp in the levels' order. */
export function levelColours({ categories, sequential }: Palette, count: number): string[] {
  const along = ramp(sequential, [0, count - 1]);
  return Array.from({ length: count }, (_, index) => (count <= categories.length ? categories[index] : along(index)));
}

/** The red, green and blue of a colour that `ramp` gave. */
export function channelsOf(colour: string): number[] {
  return colour.match(/\d+/g)!.map(Number);
}

/** Black or white, whichever can be read on a colour that `ramp` gave. */
export function inkOn(colour: string): string {
  const [red, green, blue] = channelsOf(colour);
  return 0.299 * red + 0.587 * green + 0.114 * blue > 125 ? '#10151c' : '#ffffff';
}
