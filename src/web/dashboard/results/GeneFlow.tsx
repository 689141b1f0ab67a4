import * as Plot from '@observablehq/plot';
import type { ReactNode } from 'react';
import { Figure } from '../figures/Figure.js';
import { namedRows } from '../figures/namedAxes.js';
import type { Drawing, Sheet } from '../figures/Sheet.js';
import type { AccountsFragment, ExclusionReason } from '../generated/operations.js';
import { Notes } from '../parts/Notice.js';
import { number, tableOf, text } from '../tables/columns.js';
import { counted, formatNumber } from '../wording.js';

const REASONS: Record<ExclusionReason, string> = {
  UNMAPPED: 'Matches no gene',
  AMBIGUOUS: 'Matches several genes',
  NO_ORTHOLOGUE: 'Has no orthologue',
  SEVERAL_ORTHOLOGUES: 'Has no one-to-one orthologue',
  MERGED: 'Another row stands for its gene',
  LOW_COUNT: 'Too few reads',
  TOO_MANY_MISSING: 'Too many missing values',
  CONSTANT: 'Does not vary',
  NOT_REQUESTED: 'Not among the chosen genes',
  LOW_VARIANCE: 'Not among the most variable',
  UNTESTABLE: 'Cannot be tested',
};

interface Step {
  name: string;
  left: number;
  lost?: number;
  examples?: string;
}

function drawFlow({ steps }: { steps: Step[] }, sheet: Sheet): Drawing {
  const { primary, faint, up, soft } = sheet.palette;
  const bars = steps.map((step, row) => ({ ...step, row, end: step.left + (step.lost ?? 0) }));
  type Bar = (typeof bars)[number];
  const figure = ({ left, lost }: Bar): string => formatNumber(lost ? -lost : left);
  const bar = { y: 'row', insetTop: 3, insetBottom: 3 };
  const panel = sheet.plot({
    height: 48 + 30 * steps.length,
    marginTop: 4,
    marginRight: 60,
    ...namedRows(
      steps.map(({ name }) => name),
      sheet.width / 2,
    ),
    x: { label: 'Rows or genes', ticks: sheet.width < 520 ? 3 : 5 },
    grid: 'x',
    marks: [
      sheet.axisLines(),
      Plot.barX(bars, {
        ...bar,
        x1: 0,
        x2: 'left',
        fill: ({ lost }: Bar) => (lost ? faint : primary),
        fillOpacity: ({ lost }: Bar) => (lost ? 0.35 : 1),
      }),
      Plot.barX(bars, { ...bar, x1: 'left', x2: 'end', fill: up }),
      Plot.text(bars, { x: 'end', y: 'row', text: figure, textAnchor: 'start', dx: 6, fill: soft }),
      sheet.tips(bars, {
        x: ({ end }) => end,
        y: ({ row }) => row,
        spans: 'row',
        tip: ({ name, left, examples }) => ({
          lines: [name, `${formatNumber(left)} remain`, examples ? `For example ${examples}` : ''],
        }),
      }),
    ],
    opacity: { type: 'identity' },
  });
  const swatches = [
    { label: 'Kept', colour: primary, shape: 'square' as const },
    { label: 'Left out at this step', colour: up, shape: 'square' as const },
  ];
  return { panels: [panel], legends: steps.some(({ lost }) => lost) ? [{ swatches }] : [] };
}

/** From the rows of the dataset to the genes of a result. `later` names what the analysis itself kept of them. */
export function GeneFlow({
  accounting,
  later = {},
}: {
  accounting: AccountsFragment | null;
  later?: Record<string, number>;
}): ReactNode {
  const steps: Step[] = [];
  if (accounting) {
    steps.push({ name: 'Rows in the dataset', left: accounting.rowsRead });
    for (const { reason, count, rows } of accounting.exclusions) {
      const examples = rows.nodes.map(({ label }) => label).join(', ');
      steps.push({ name: REASONS[reason], left: steps.at(-1)!.left - count, lost: count, examples });
    }
    steps.push({ name: 'Analysed', left: accounting.analysed });
    if (accounting.scoredSets !== null) steps.push({ name: 'Gene sets scored from them', left: accounting.scoredSets });
  }
  steps.push(...Object.entries(later).map(([name, left]) => ({ name, left })));
  const caption = accounting && (
    <>
      {formatNumber(accounting.samplesUsed)} of {counted(accounting.samplesRead, 'sample')} were used.
      {!!accounting.unannotated &&
        ` ${formatNumber(accounting.unannotated)} of the analysed genes have no usable annotation.`}
    </>
  );

  return (
    <Figure
      title="Where the genes went"
      caption={caption}
      controls={accounting?.notes.length ? <Notes notes={accounting.notes} /> : null}
      draw={drawFlow}
      data={{ steps }}
      table={tableOf(steps, [
        text('Step', (step) => step.name),
        number('Left out', (step) => step.lost),
        number('Remaining', (step) => step.left),
      ])}
    />
  );
}
