import * as Plot from '@observablehq/plot';
import type { ReactNode } from 'react';
import { Figure } from '../../figures/Figure.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import type { GrownFragment } from '../../generated/operations.js';
import { type Column, number, percent, text, yesOrNo } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { formatPercent } from '../../wording.js';
import type { TestedForest } from './forestOf.js';

type Trial = TestedForest['tuning'][number];

export function describeForest(forest: GrownFragment): string {
  const { trees, maxDepth, minSamplesSplit, minSamplesLeaf, maxFeatures, bootstrap, criterion } = forest;
  return `${trees} trees of depth up to ${maxDepth}, ${minSamplesSplit} samples to split and ${minSamplesLeaf} per leaf, ${formatPercent(maxFeatures)} of the genes tried at a node, ${criterion.toLowerCase()}, ${bootstrap ? 'with' : 'without'} bootstrap`;
}

const COLUMNS: Column<Trial>[] = [
  number('Trial', (trial) => trial.number, { width: 60 }),
  percent('Accuracy', (trial) => trial.accuracy),
  yesOrNo('Chosen', (trial) => trial.best),
  number('Trees', (trial) => trial.forest.trees),
  number('Depth', (trial) => trial.forest.maxDepth),
  number('To split', (trial) => trial.forest.minSamplesSplit),
  number('Per leaf', (trial) => trial.forest.minSamplesLeaf),
  percent('Genes tried', (trial) => trial.forest.maxFeatures),
  yesOrNo('Bootstrap', (trial) => trial.forest.bootstrap),
  text('Criterion', (trial) => trial.forest.criterion.toLowerCase(), { width: 94 }),
];

function drawTuning({ trials }: { trials: Trial[] }, sheet: Sheet): Drawing {
  const { faint, ink, categories } = sheet.palette;
  const bestSoFar = trials.map(({ number }, index) => [
    number,
    Math.max(...trials.slice(0, index + 1).map(({ accuracy }) => accuracy)),
  ]);
  const panel = sheet.plot({
    height: 320,
    inset: 12,
    x: {
      label: 'Trial',
      ticks: Math.min(8, trials.length - 1),
      tickFormat: (trial: number) => (Number.isInteger(trial) ? trial : ''),
    },
    y: {
      label: 'Accuracy in the training folds',
      ticks: 5,
      tickFormat: '%',
      domain: [Math.min(0.9, ...trials.flatMap(({ foldAccuracies }) => foldAccuracies)), 1],
    },
    grid: 'y',
    marks: [
      sheet.axisLines(),
      Plot.ruleX(trials, {
        x: 'number',
        y1: (trial: Trial) => Math.min(...trial.foldAccuracies),
        y2: (trial: Trial) => Math.max(...trial.foldAccuracies),
        stroke: faint,
      }),
      Plot.line(bestSoFar, { curve: 'step-after', stroke: ink, strokeWidth: 1.2 }),
      Plot.dot(trials, { x: 'number', y: 'accuracy', r: 4, fill: ({ best }: Trial) => categories[Number(best)] }),
      sheet.tips(trials, {
        x: ({ number }) => number,
        y: ({ accuracy }) => accuracy,
        tip: ({ number, accuracy, forest }) => ({
          lines: [`Trial ${number}: ${formatPercent(accuracy)}`, describeForest(forest)],
        }),
      }),
    ],
  });
  return {
    panels: [panel],
    legends: [
      {
        swatches: [
          { label: 'Trial', colour: categories[0] },
          { label: 'Chosen', colour: categories[1] },
          { label: 'Range of its folds', colour: faint, shape: 'line' },
          { label: 'Best so far', colour: ink, shape: 'line' },
        ],
      },
    ],
  };
}

export function Tuning({ trials }: { trials: Trial[] }): ReactNode {
  if (trials.length === 0) return null;
  const table = { rows: trials, columns: COLUMNS };
  return (
    <>
      <Figure
        title="Tuning trace"
        caption="The settings that Bayesian optimisation tried, in order."
        draw={drawTuning}
        data={{ trials }}
        table={table}
      />
      <TableCard title="Trials" {...table} visibleRows={9} />
    </>
  );
}
