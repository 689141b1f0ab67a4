import * as Plot from '@observablehq/plot';
import type { ReactNode } from 'react';
import { useChoice } from '../../addresses.js';
import { useAnswer } from '../../api/useAnswer.js';
import { useWholeList } from '../../api/useWholeList.js';
import { Figure } from '../../figures/Figure.js';
import { namedRows } from '../../figures/namedAxes.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import { ExplanationDocument, PredictionsDocument } from '../../generated/operations.js';
import { Detail } from '../../parts/Detail.js';
import { Picker } from '../../parts/Picker.js';
import { Stat, Stats } from '../../parts/Stats.js';
import { usePicker } from '../../parts/usePicker.js';
import { type Column, number, percent, tableOf, text, yesOrNo } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { formatNumber, formatPercent, rowName } from '../../wording.js';
import { forestOf } from './forestOf.js';

interface Props {
  id: string;
  classes: string[];
}

interface Contribution {
  name: string;
  value: number;
}

function drawContributions({ genes, towards }: { genes: Contribution[]; towards: string }, sheet: Sheet): Drawing {
  const { up, down, soft } = sheet.palette;
  const place = { x: ({ value }: Contribution) => value, y: (_: unknown, row: number) => row };
  const panel = sheet.plot({
    height: 52 + 22 * genes.length,
    ...namedRows(
      genes.map(({ name }) => name),
      160,
    ),
    x: { label: 'Change in probability (SHAP value)', ticks: 6, inset: 6 },
    grid: 'x',
    marks: [
      sheet.axisLines(),
      Plot.barX(genes, {
        ...place,
        fill: ({ value }: Contribution) => (value > 0 ? up : down),
        insetTop: 1.5,
        insetBottom: 1.5,
      }),
      Plot.ruleX([0], { stroke: soft }),
      sheet.tips(genes, { ...place, spans: 'row', tip: ({ name, value }) => ({ lines: [name, formatNumber(value)] }) }),
    ],
  });
  const swatches = [
    { label: `Speaks for ${towards}`, colour: up, shape: 'square' as const },
    { label: 'Speaks against it', colour: down, shape: 'square' as const },
  ];
  return { panels: [panel], legends: [{ swatches }] };
}

function Explanation({ id, classes, sample, split }: Props & { sample: string; split: number }): ReactNode {
  const { explanation } = forestOf(useAnswer(ExplanationDocument, { id, sample, split }));
  const { probabilities, baseValues, genes } = explanation;
  const towards = usePicker('class', classes, classes[probabilities.indexOf(Math.max(...probabilities))]);
  const index = classes.indexOf(towards.value);
  const contributions = genes
    .map(({ row, values }) => ({ name: rowName(row), value: values[index] }))
    .sort((a, b) => Math.abs(b.value) - Math.abs(a.value));
  return (
    <>
      <Stats>
        <Stat label={`Probability of ${towards.value}`} value={formatPercent(probabilities[index])} />
        <Stat label="Knowing no gene" value={formatPercent(baseValues[index])} />
      </Stats>
      <Figure
        title="What each gene adds"
        caption={
          explanation.split === null
            ? 'By the reported forest.'
            : `By the forest of split ${split}, which made this prediction.`
        }
        controls={<Picker label="Class" {...towards} />}
        draw={drawContributions}
        data={{ genes: contributions, towards: towards.value }}
        table={tableOf(contributions, [text('Gene', (row) => row.name), number('SHAP value', (row) => row.value)])}
      />
    </>
  );
}

export function Predictions({ id, classes, controls }: Props & { controls: ReactNode }): ReactNode {
  const predictions = useWholeList(PredictionsDocument, { id }, (data) => forestOf(data).predictions);
  const [name, pickSample] = useChoice('sample');
  const [split, pickSplit] = useChoice('split');
  const picked = predictions.find((row) => row.sample.name === name && (split === null || row.split === Number(split)));
  type Prediction = (typeof predictions)[number];
  function pick(row: Prediction | null): void {
    pickSample(row && row.sample.name);
    pickSplit(row && String(row.split));
  }
  const isRight = ({ actual, predicted }: Prediction): boolean => actual === predicted;
  const columns: Column<Prediction>[] = [
    text('Sample', (row) => row.sample.name),
    text('Actual', (row) => row.actual),
    text('Predicted', (row) => row.predicted),
    yesOrNo('Right', isRight),
    number('Split', (row) => row.split),
    ...classes.map((name, index) => percent(`P(${name})`, (row: Prediction) => row.probabilities[index])),
  ];
  return (
    <>
      <TableCard
        title="Predictions"
        caption="The wrong ones first. Pick a sample to see which genes decide it."
        rows={predictions.toSorted((a, b) => Number(isRight(a)) - Number(isRight(b)))}
        columns={columns}
        controls={controls}
        isPicked={(row) => row === picked}
        onPick={pick}
        visibleRows={8}
      />
      {picked && (
        <Detail
          subject={`${picked.split} ${name}`}
          kicker="Sample"
          title={picked.sample.name}
          onClose={() => pick(null)}
        >
          <Explanation id={id} classes={classes} sample={picked.sample.name} split={picked.split} />
        </Detail>
      )}
    </>
  );
}
