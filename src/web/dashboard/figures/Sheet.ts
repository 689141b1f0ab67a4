import * as Plot from '@observablehq/plot';
import { drawLegends, type Legend } from './legend.js';
import type { Palette } from './palette.js';
import { fitText, FONT_FAMILY, FONT_SIZE, group, svg } from './svg.js';

/** What a place in a figure says when pointed at, and the key by which it is picked. */
export interface Tip {
  lines: string[];
  key?: string;
}

export interface Target {
  x: number;
  y: number;
  /** It answers along its whole row or column, as a bar does. */
  spans?: 'row' | 'column';
  /** It answers within this width and height. */
  box?: [number, number];
  tip: () => Tip;
}

export interface Panel {
  title?: string;
  node: SVGElement;
  width: number;
  height: number;
  targets: Target[];
}

export interface Drawing {
  /** In rows from left to right. */
  panels: Panel[];
  legends?: Legend[];
}

export type Draw<Data> = (data: Data, sheet: Sheet) => Drawing;

interface Picture {
  element: SVGSVGElement;
  width: number;
  height: number;
  targets: Target[];
}

type Axis = Plot.ScaleOptions & { label?: string | null };
export type PlotOptions = Omit<Plot.PlotOptions, 'x' | 'y' | 'grid'> & {
  title?: string;
  grid?: 'x' | 'y' | 'xy';
  height: number;
  x?: Axis;
  y?: Axis;
};

const GAP = 20;
const TITLE_HEIGHT = 22;
const AXIS = { labelAnchor: 'center', labelArrow: 'none', tickSize: 4 } as const;

/** The space and the colours that a figure is drawn with: those of the page, or white paper for a download. */
export class Sheet {
  private targets: Target[] = [];

  constructor(
    readonly width: number,
    readonly palette: Palette,
  ) {}

  /** The width of each of so many panels, side by side as far as they fit. */
  panelWidth(count: number, least: number): number {
    const columns = Math.max(1, Math.min(count, Math.floor((this.width + GAP) / (least + GAP))));
    return Math.floor((this.width - GAP * (columns - 1)) / columns);
  }

  axisLines(): Plot.Markish {
    return (['left', 'bottom'] as const).map((anchor) => Plot.frame({ anchor, stroke: this.palette.soft }));
  }

  /** An invisible mark that gives each datum a tip. The page shows tips itself, so pointing never repaints the plot. */
  tips<Datum>(
    data: readonly Datum[],
    options: Record<'x' | 'y', (datum: Datum, index: number) => unknown> & {
      tip: (datum: Datum, index: number) => Tip;
    } & Pick<Target, 'spans' | 'box'>,
  ): Plot.Markish {
    const { x, y, tip, spans, box } = options;
    const render: Plot.RenderFunction = (indices, { scales }, values) => {
      const [dx, dy] = [scales.x, scales.y].map((scale) => (scale?.bandwidth ?? 0) / 2);
      for (const index of indices) {
        const place = { x: (values.x![index] as number) + dx, y: (values.y![index] as number) + dy };
        this.targets.push({ ...place, spans, box, tip: () => tip(data[index], index) });
      }
      return null;
    };
    return Plot.dot(data, { x, y, render });
  }

  plot({ title, width = this.width, x, y, grid, ...options }: PlotOptions): Panel {
    const node = Plot.plot({
      document,
      marginTop: 10,
      marginRight: 16,
      marginBottom: 42,
      marginLeft: 56,
      width,
      x: { ...AXIS, grid: grid?.includes('x'), ...x },
      y: { ...AXIS, grid: grid?.includes('y'), ...y },
      color: { type: 'identity' },
      ...options,
    });
    // Plot's own style element would break the Content-Security-Policy, and its labels have no role to carry them.
    node.querySelector('style')?.remove();
    for (const labelled of node.querySelectorAll('[aria-label]')) labelled.removeAttribute('aria-label');
    const content = group({ 'text-anchor': 'middle' }, [...node.childNodes]);
    return { title, node: content, width, height: options.height, targets: this.targets.splice(0) };
  }

  /** A drawing as one SVG that needs no style sheet. */
  compose({ panels, legends = [] }: Drawing): Picture {
    const legend = drawLegends(legends, this.width, this.palette);
    const nodes = [legend.node];
    let targets: Target[] = [];
    let [left, top, height, width] = [0, legend.height, legend.height, this.width];
    for (const panel of panels) {
      if (left > 0 && left + panel.width > this.width) [left, top] = [0, height + GAP / 2];
      const [dx, dy] = [left, top + (panel.title ? TITLE_HEIGHT : 0)];
      if (panel.title) {
        const place = { x: dx, y: top + 14, 'font-weight': 'bold' };
        nodes.push(svg('text', place, fitText(panel.title, panel.width, FONT_SIZE + 1)));
      }
      nodes.push(svg('g', { transform: `translate(${dx},${dy})` }, panel.node));
      targets = targets.concat(panel.targets.map((target) => ({ ...target, x: target.x + dx, y: target.y + dy })));
      height = Math.max(height, dy + panel.height);
      width = Math.max(width, left + panel.width);
      left += panel.width + GAP;
    }
    const { ink } = this.palette;
    const look = { color: ink, fill: ink, 'font-family': FONT_FAMILY, 'font-size': FONT_SIZE };
    return { element: svg('svg', { width, height, ...look }, ...nodes), width, height, targets };
  }
}
