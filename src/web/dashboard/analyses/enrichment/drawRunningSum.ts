import * as Plot from '@observablehq/plot';
import { extent } from '../../figures/extent.js';
import { guideLine } from '../../figures/scatterPanel.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import type { ShiftGenesFragment } from '../../generated/operations.js';
import { formatNumber } from '../../wording.js';

export type Member = ShiftGenesFragment['members'][number] & { leading: boolean };

/** The corners of GSEA's running sum (Subramanian et al. 2005): it rises by each member's share of the scores, and falls evenly between. */
function runningSum(members: Member[], geneCount: number): [rank: number, sum: number][] {
  const total = members.reduce((sum, { score }) => sum + Math.abs(score), 0) || 1;
  const corners: [number, number][] = [[0, 0]];
  let gained = 0;
  for (const [before, { rank, score }] of members.entries()) {
    const lost = (rank - 1 - before) / Math.max(1, geneCount - members.length);
    corners.push([rank - 1, gained - lost]);
    gained += Math.abs(score) / total;
    corners.push([rank, gained - lost]);
  }
  return [...corners, [geneCount, 0]];
}

/** The running sum above a barcode of the members' places among all genes. */
export function drawRunningSum(
  { members, geneCount, up }: { members: Member[]; geneCount: number; up: boolean },
  sheet: Sheet,
): Drawing {
  const { soft } = sheet.palette;
  const colour = up ? sheet.palette.up : sheet.palette.down;
  const corners = runningSum(members, geneCount);
  const [low, high] = extent(corners.map(([, sum]) => sum));
  const span = high - low || 1;
  const [top, bottom] = [low - 0.06 * span, low - 0.26 * span];
  const panel = sheet.plot({
    height: 280,
    marginRight: 24,
    x: {
      label: 'All genes, from the most clearly rising to the most clearly falling',
      domain: [0, geneCount],
      ticks: 5,
    },
    y: {
      label: 'Running sum',
      domain: [bottom, high],
      ticks: 5,
      tickFormat: (sum: number) => (sum < top ? '' : sum.toFixed(2).replace('-', '−')),
    },
    marks: [
      sheet.axisLines(),
      Plot.ruleY([0], guideLine(sheet)),
      Plot.line(corners, { stroke: colour, strokeWidth: 2 }),
      Plot.ruleX(members, {
        x: 'rank',
        y1: bottom,
        y2: top,
        strokeOpacity: 0.7,
        stroke: ({ leading }: Member) => (leading ? colour : soft),
      }),
      sheet.tips(members, {
        x: ({ rank }) => rank,
        y: () => (top + bottom) / 2,
        spans: 'column',
        tip: ({ gene, rank, score }) => ({
          lines: [gene.symbol, `Rank ${formatNumber(rank)}`, `z = ${formatNumber(score)}`],
        }),
      }),
    ],
  });
  const swatches = [
    { label: 'Leading gene', colour, shape: 'line' as const },
    { label: 'Other gene of the set', colour: soft, shape: 'line' as const },
  ];
  return { panels: [panel], legends: [{ swatches }] };
}
