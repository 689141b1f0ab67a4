import * as Plot from '@observablehq/plot';
import type { ReactNode } from 'react';
import { useChoice } from '../../addresses.js';
import { resultOf } from '../../api/resultOf.js';
import { usePreview } from '../../api/usePreview.js';
import { Figure } from '../../figures/Figure.js';
import { diagonal } from '../../figures/scatterPanel.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import { type CurveFragment, RocDocument } from '../../generated/operations.js';
import { ErrorNotice } from '../../parts/Notice.js';
import { TextPicker } from '../../parts/TextPicker.js';
import { useRun } from '../../runs/RunScope.js';
import { number, tableOf, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { formatPercent } from '../../wording.js';
import { matchingClasses, useClasses } from './classes.js';

type Curve = CurveFragment & { name: string };

function drawRoc({ curves }: { curves: Curve[] }, sheet: Sheet): Drawing {
  const colours = sheet.palette.categories;
  const size = Math.min(sheet.width, 480);
  const points = curves.flatMap(({ name, points }, index) =>
    points.map(({ falsePositiveRate: x, truePositiveRate: y }) => ({ name, x, y, stroke: colours[index] })),
  );
  const panel = sheet.plot({
    width: size,
    height: size - 20,
    x: { label: 'Share of the other terms (1 − specificity)', domain: [0, 1], ticks: 5 },
    y: { label: 'Share of the reference terms (sensitivity)', domain: [0, 1], ticks: 5 },
    grid: 'xy',
    marks: [
      sheet.axisLines(),
      diagonal(sheet, [0, 1]),
      curves.map(({ points }, index) =>
        Plot.line([[0, 0], ...points.map((point) => [point.falsePositiveRate, point.truePositiveRate])], {
          stroke: colours[index],
          strokeWidth: 2,
        }),
      ),
      sheet.tips(points, {
        x: ({ x }) => x,
        y: ({ y }) => y,
        tip: ({ name, x, y }) => ({
          lines: [name, `Finds ${formatPercent(y)} of the reference terms with ${formatPercent(x)} of the others`],
        }),
      }),
    ],
  });
  const swatches = curves.map(({ name, area }, index) => ({
    label: `${name}, area ${area.toFixed(3)}`,
    colour: colours[index],
    shape: 'line' as const,
  }));
  return { panels: [panel], legends: [{ swatches }] };
}

export function Roc(): ReactNode {
  const { id } = useRun();
  const [wanted, setWanted] = useChoice('reference');
  const reference = matchingClasses(useClasses().classes, wanted ?? '');
  const terms = reference.map(({ term }) => term.accession);
  const { data, error } = usePreview(RocDocument, terms.length > 0 ? { id, terms } : null);
  const roc = data && !error && resultOf(data).roc;
  const curves = roc
    ? [
        { ...roc.split, name: 'With the split' },
        { ...roc.unsplit, name: 'Without it' },
      ]
    : [];

  return (
    <>
      <ErrorNotice error={error} />
      <div className="pair">
        <Figure
          title="ROC curves"
          caption="If you know which terms should respond, these show how well the distance from a biplot's centre ranks them first."
          controls={
            <TextPicker
              label="Reference terms"
              placeholder="Words or GO accessions, with commas"
              value={wanted}
              onChange={setWanted}
            />
          }
          draw={drawRoc}
          data={{ curves }}
          table={tableOf(
            curves.flatMap(({ name, points }) => points.map((point) => ({ name, ...point }))),
            [
              text('Curve', (row) => row.name),
              number('1 − specificity', (row) => row.falsePositiveRate),
              number('Sensitivity', (row) => row.truePositiveRate),
            ],
          )}
          empty="Name the terms that you expect to respond, such as “virus, interferon” for an infection."
        />
        <TableCard
          title="Reference terms"

          {...tableOf(reference, [
            text('Term', (row) => row.term.name, { width: 260 }),
            number('Genes', (row) => row.geneCount),
            number('Distance before', (row) => row.mahalanobis),
            number('After', (row) => Math.max(0, ...row.subclasses.map(({ mahalanobis }) => mahalanobis ?? 0))),
          ])}
          empty={wanted ? 'No class of this run has such a name.' : 'None is named yet.'}
        />
      </div>
    </>
  );
}
