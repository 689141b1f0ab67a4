import * as Plot from '@observablehq/plot';
import { guideLine } from '../../figures/scatterPanel.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import type { ChosenPanelFragment } from '../../generated/operations.js';
import { counted, formatPercent } from '../../wording.js';

export function drawPanelSizes({ panel }: { panel: ChosenPanelFragment }, sheet: Sheet): Drawing {
  const { primary, soft, ink, categories } = sheet.palette;
  const { curve, geneCount, targetAccuracy } = panel;
  const sizes = curve.map((point) => point.geneCount);
  const lowest = Math.min(
    0.9,
    targetAccuracy,
    ...curve.flatMap(({ accuracy, trainingAccuracy }) => [accuracy, trainingAccuracy]),
  );
  const lineOf = (y: string, colour: string): Plot.Markish => [
    Plot.line(curve, { x: 'geneCount', y, stroke: colour, strokeWidth: 1.6 }),
    Plot.dot(curve, { x: 'geneCount', y, fill: colour, r: 3 }),
  ];
  const plot = sheet.plot({
    height: 300,
    inset: 12,
    x: { label: 'Genes in the panel', type: 'point', domain: sizes },
    y: { label: 'Accuracy', ticks: 5, tickFormat: '%', domain: [lowest, 1] },
    grid: 'y',
    marks: [
      sheet.axisLines(),
      Plot.ruleY([targetAccuracy], guideLine(sheet)),
      Plot.ruleX([geneCount], { stroke: ink }),
      lineOf('trainingAccuracy', categories[1]),
      lineOf('accuracy', primary),
      sheet.tips(curve, {
        x: (point) => point.geneCount,
        y: ({ accuracy }) => accuracy,
        tip: (point) => ({
          lines: [
            counted(point.geneCount, 'gene'),
            `Unseen samples ${formatPercent(point.accuracy)}`,
            `Training folds ${formatPercent(point.trainingAccuracy)}`,
          ],
        }),
      }),
    ],
  });
  return {
    panels: [plot],
    legends: [
      {
        swatches: [
          { label: 'Unseen samples', colour: primary },
          { label: 'Folds of the training samples', colour: categories[1] },
          { label: 'Their best, less its standard error', colour: soft, shape: 'dashes' },
          { label: 'Chosen size', colour: ink, shape: 'line' },
        ],
      },
    ],
  };
}
