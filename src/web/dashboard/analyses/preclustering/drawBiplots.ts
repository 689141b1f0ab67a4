import * as Plot from '@observablehq/plot';
import { extent, reach } from '../../figures/extent.js';
import type { Swatch } from '../../figures/legend.js';
import type { PointLabel } from '../../figures/pointLabels.js';
import { scatterPanel, zeroLines } from '../../figures/scatterPanel.js';
import type { Drawing, Panel, Sheet } from '../../figures/Sheet.js';
import type { ComponentsFragment as Pca } from '../../generated/operations.js';
import { componentLabel } from '../../results/components.js';
import { counted, formatNumber } from '../../wording.js';
import { type GeneClass, isBeyondChance, type Subclass, subclassName, wasSplit } from './classes.js';

interface Biplots {
  classes: GeneClass[];
  subclasses: Subclass[];
  split: Pca;
  unsplit: Pca;
  /** The classes to bring out; null for all. */
  highlighted: Set<GeneClass> | null;
  columnsLabel: string;
  ordered: boolean;
  across: number;
  upward: number;
}

type Point = Pick<Subclass, 'geneClass' | 'geneCount' | 'icc' | 'scores'> & {
  key: string;
  name: string;
  colour: string;
  /** Where a result has distinct responses, only they are named. */
  isNamed: boolean;
};

const MOST_ARROWS = 20;

/** The loadings, stretched to the points' spread: a path for a sequence, else arrows for the longest. */
function loadingMarks(
  pca: Pca,
  places: number[][],
  data: Biplots,
  { palette }: Sheet,
): { marks: Plot.Markish; labels: PointLabel[] } {
  const raw = pca.loadings.map(({ column, values }) => ({
    text: column,
    x: values[data.across] ?? 0,
    y: values[data.upward] ?? 0,
  }));
  const [lesser, greater] = extent([
    reach(places.map(([x]) => x)) / reach(raw.map(({ x }) => x)),
    reach(places.map(([, y]) => y)) / reach(raw.map(({ y }) => y)),
  ]);
  // One factor for both axes keeps the directions true. It may outgrow the narrow side of the cloud, but not dwarf it.
  const stretch = 0.8 * Math.min(greater, 2.5 * lesser);
  const tips = raw.map(({ text, x, y }) => ({ text, x: stretch * x, y: stretch * y, bold: true }));
  const longest = tips.toSorted((a, b) => Math.hypot(b.x, b.y) - Math.hypot(a.x, a.y)).slice(0, MOST_ARROWS);
  const pen = { stroke: palette.ink, strokeWidth: 1.2 };
  const marks = data.ordered
    ? [
        Plot.line(tips, { x: 'x', y: 'y', ...pen }),
        Plot.dot(tips, { x: 'x', y: 'y', r: 2.8, ...pen, fill: palette.paper }),
      ]
    : Plot.arrow(longest, { x1: 0, y1: 0, x2: 'x', y2: 'y', headLength: 6, ...pen, strokeWidth: 0.9 });
  return { marks, labels: longest };
}

function biplot(title: string, pca: Pca, points: Point[], data: Biplots, sheet: Sheet): Panel {
  const { across, upward, highlighted } = data;
  const width = sheet.panelWidth(2, 440);
  const place = ({ scores }: Point): [number, number] => [scores[across] ?? 0, scores[upward] ?? 0];
  const isShown = ({ geneClass }: Point): boolean => highlighted?.has(geneClass) ?? true;
  const loadings = loadingMarks(pca, points.map(place), data, sheet);
  return scatterPanel(points, sheet, {
    title,
    width,
    height: Math.min(520, Math.round(0.8 * width)),
    place,
    colour: (point) => (!highlighted ? point.colour : isShown(point) ? sheet.palette.up : sheet.palette.faint),
    radius: (point) => (points.length < 300 || (highlighted && isShown(point)) ? 4 : 2.4),
    name: (point) => (highlighted ? isShown(point) : point.isNamed) && point.name,
    labels: 8,
    tip: ({ key, name, geneCount, icc }) => ({
      key,
      lines: [name, counted(geneCount, 'gene') + (icc === null ? '' : `, ICC ${formatNumber(icc)}`)],
    }),
    guides: zeroLines(sheet),
    overlay: loadings,
    x: { label: componentLabel(pca.explainedVariance, across) },
    y: { label: componentLabel(pca.explainedVariance, upward) },
  });
}

export function drawBiplots(data: Biplots, sheet: Sheet): Drawing {
  const { ink, faint, mild, up } = sheet.palette;
  const [whole, split, tight] = [faint, mild, up];
  const colourOf = (geneClass: GeneClass): string => (wasSplit(geneClass) ? split : whole);
  const hasLeaders = data.subclasses.some(({ rank }) => rank !== null);
  const before = data.classes.map((geneClass) => ({
    ...geneClass,
    geneClass,
    key: geneClass.term.accession,
    name: geneClass.term.name,
    colour: colourOf(geneClass),
    isNamed: true,
  }));
  const after = data.subclasses.map((subclass) => ({
    ...subclass,
    key: subclass.id,
    name: subclassName(subclass),
    colour: isBeyondChance(subclass) ? tight : colourOf(subclass.geneClass),
    isNamed: !hasLeaders || subclass.rank !== null,
  }));

  const swatches: Swatch[] = [
    { label: 'Stays whole', colour: whole },
    { label: 'Is split', colour: split },
  ];
  if (data.subclasses.some(isBeyondChance)) swatches.push({ label: 'Tighter than chance (q < 0.05)', colour: tight });
  if (data.highlighted)
    swatches.splice(0, Infinity, { label: 'Highlighted', colour: tight }, { label: 'Other terms', colour: faint });
  swatches.push({
    label: `${data.columnsLabel} (loadings${data.ordered ? ', in order' : ''})`,
    colour: ink,
    shape: 'line',
  });
  return {
    panels: [
      biplot(`Before: ${counted(before.length, 'class', 'classes')}`, data.unsplit, before, data, sheet),
      biplot(`After: ${counted(after.length, 'subclass', 'subclasses')}`, data.split, after, data, sheet),
    ],
    legends: [{ swatches }],
  };
}
