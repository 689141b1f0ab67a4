import * as Plot from '@observablehq/plot';
import { namedRows } from '../../figures/namedAxes.js';
import { guideLine } from '../../figures/scatterPanel.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import type { ScoredSubsetFragment } from '../../generated/operations.js';
import { SUBSET_NAMES } from '../../results/geneSets.js';
import { formatNumber, formatPercent } from '../../wording.js';

export function drawAccuracies({ subsets }: { subsets: ScoredSubsetFragment[] }, sheet: Sheet): Drawing {
  const { primary, soft, categories } = sheet.palette;
  const forests = subsets.flatMap(({ classification, kind }, row) =>
    classification ? { ...classification, ...classification.accuracyInterval, kind, row } : [],
  );
  type Forest = (typeof forests)[number];
  const random = forests.flatMap(({ chance, row }) => chance?.accuracies.map((accuracy) => ({ accuracy, row })) ?? []);
  const { majorityRate } = forests[0];
  const lowest = Math.min(
    majorityRate,
    ...forests.map(({ lower }) => lower),
    ...random.map(({ accuracy }) => accuracy),
  );
  const besideChance = { y: 'row', dy: -5 };

  const panel = sheet.plot({
    height: 48 * subsets.length + 52,
    marginRight: 50,
    ...namedRows(
      subsets.map(({ kind, geneCount }) => `${SUBSET_NAMES[kind]} (${formatNumber(geneCount)})`),
      200,
    ),
    x: {
      label: 'Accuracy on unseen samples',
      domain: [Math.max(0, lowest - 0.04), 1],
      ticks: 5,
      tickFormat: '%',
      insetRight: 8,
    },
    grid: 'x',
    marks: [
      sheet.axisLines(),
      Plot.ruleX([majorityRate], guideLine(sheet)),
      Plot.dot(random, { x: 'accuracy', y: 'row', dy: 8, r: 3, fill: categories[1], fillOpacity: 0.45 }),
      Plot.ruleY(forests, { ...besideChance, x1: 'lower', x2: 'upper', stroke: primary, strokeWidth: 2 }),
      Plot.dot(forests, { ...besideChance, x: 'accuracy', r: 5, fill: primary }),
      Plot.text(forests, {
        ...besideChance,
        frameAnchor: 'right',
        dx: 46,
        text: ({ accuracy }: Forest) => formatPercent(accuracy),
      }),
      sheet.tips(forests, {
        x: ({ accuracy }) => accuracy,
        y: ({ row }) => row,
        spans: 'row',
        tip: ({ kind, accuracy, chance }) => ({
          key: kind,
          lines: [
            SUBSET_NAMES[kind],
            `Accuracy ${formatPercent(accuracy)}`,
            chance ? `Random genes ${formatPercent(chance.meanAccuracy)}` : '',
          ],
        }),
      }),
    ],
  });
  return {
    panels: [panel],
    legends: [
      {
        swatches: [
          { label: 'Subset, with 95% interval', colour: primary },
          { label: 'As many random genes', colour: categories[1], radius: 3 },
          { label: 'Always the largest class', colour: soft, shape: 'dashes' },
        ],
      },
    ],
  };
}
