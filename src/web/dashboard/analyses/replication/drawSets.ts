import * as Plot from '@observablehq/plot';
import { extent } from '../../figures/extent.js';
import { namedRows } from '../../figures/namedAxes.js';
import { diagonal, scatterPanel } from '../../figures/scatterPanel.js';
import type { Drawing, Sheet, Tip } from '../../figures/Sheet.js';
import type { ReplicatedSetFragment as Tested } from '../../generated/operations.js';
import { setAddress, setName } from '../../results/geneSets.js';
import { counted, formatNumber } from '../../wording.js';

function tipOf({ geneSet, foundCount, geneCount, coherence, randomMean }: Tested): Tip {
  return {
    key: setAddress(geneSet),
    lines: [
      setName(geneSet),
      `${formatNumber(foundCount)} of ${counted(geneCount, 'gene')} found`,
      `Coherence ${formatNumber(coherence!)}, by chance ${formatNumber(randomMean!)}`,
    ],
  };
}

export function drawCoherence({ sets }: { sets: Tested[] }, sheet: Sheet): Drawing {
  const { primary, soft, faint, paper } = sheet.palette;
  const y = (_: Tested, row: number): number => row;
  const panel = sheet.plot({
    height: 52 + 22 * sets.length,
    ...namedRows(
      sets.map(({ geneSet }) => setName(geneSet)),
      sheet.width / 2,
    ),
    x: { label: 'Coherence (mean correlation)', ticks: 5, inset: 10, zero: true },
    grid: 'x',
    marks: [
      sheet.axisLines(),
      Plot.barX(sets, { y, x1: 'randomMean', x2: 'randomUpper', fill: faint, insetTop: 5, insetBottom: 5 }),
      Plot.dot(sets, {
        y,
        x: 'coherence',
        r: 4.5,
        stroke: ({ replicated }: Tested) => (replicated ? primary : soft),
        fill: ({ replicated }: Tested) => (replicated ? primary : paper),
      }),
      sheet.tips(sets, { x: ({ coherence }) => coherence, y, spans: 'row', tip: tipOf }),
    ],
  });
  return {
    panels: [panel],
    legends: [
      {
        swatches: [
          { label: 'Replicates', colour: primary },
          { label: 'Does not replicate', colour: soft, shape: 'ring' },
          { label: 'Random sets, mean to 95th percentile', colour: faint, shape: 'square' },
        ],
      },
    ],
  };
}

export function drawAgainstChance({ sets }: { sets: Tested[] }, sheet: Sheet): Drawing {
  const { primary, faint } = sheet.palette;
  const panel = scatterPanel(sets, sheet, {
    place: ({ randomUpper, coherence }) => [randomUpper!, coherence!],
    colour: ({ replicated }) => (replicated ? primary : faint),
    name: ({ replicated, geneSet }) => replicated && setName(geneSet),
    labels: 6,
    tip: tipOf,
    guides: diagonal(sheet, extent([0, ...sets.map(({ randomUpper }) => randomUpper!)])),
    x: { label: '95th percentile of random sets' },
    y: { label: 'Coherence of the set' },
  });
  return {
    panels: [panel],
    legends: [
      {
        swatches: [
          { label: 'Replicates', colour: primary },
          { label: 'Does not replicate', colour: faint },
        ],
      },
    ],
  };
}
