import type { ReactNode } from 'react';
import { useResult } from '../../api/useResult.js';
import { useGrouping } from '../../dataset/grouping.js';
import { useSheet } from '../../dataset/useSheet.js';
import { drawHeatMap } from '../../figures/drawHeatMap.js';
import { Figure } from '../../figures/Figure.js';
import { EnrichedSamplesDocument, type ShiftGenesFragment } from '../../generated/operations.js';
import { Picker } from '../../parts/Picker.js';
import { groupsOf } from '../../runs/describeRun.js';
import { useRun } from '../../runs/RunScope.js';
import { number, tableOf, text } from '../../tables/columns.js';

/** A missing value stands at the mean. */
function standardised(values: (number | null)[]): number[] {
  const present = values.filter((value) => value !== null);
  const mean = present.reduce((sum, value) => sum + value, 0) / present.length;
  const deviation = Math.sqrt(present.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (present.length - 1));
  return values.map((value) => (value === null || !deviation ? 0 : (value - mean) / deviation));
}

export function LeadingGenes({ genes }: { genes: ShiftGenesFragment['leadingGenes'] }): ReactNode {
  const run = useRun();
  const dataset = run.dataset!.name;
  const { sampleNames } = useSheet(dataset);
  const { grouping, choice } = useGrouping(dataset, { parameter: 'samples', usual: groupsOf(run)!.attribute });
  const rank = (sample: string): number => grouping?.levels.indexOf(grouping.levelOf.get(sample) ?? '') ?? 0;
  const { samples } = useResult(EnrichedSamplesDocument).differentialExpression!.design;
  const columns = samples.map(({ name }) => name).sort((a, b) => rank(a) - rank(b));
  const places = columns.map((name) => sampleNames.indexOf(name));
  const rows = genes.flatMap(({ symbol, expression }) =>
    (expression?.nodes ?? []).map(({ values }) => ({
      symbol,
      values: standardised(places.map((place) => values[place])),
    })),
  );
  if (rows.length === 0) return null;
  return (
    <Figure
      title="Leading genes"
      caption="The strongest of them, each standardised over the tested samples."
      controls={<Picker label="Group samples by" {...choice} />}
      draw={drawHeatMap}
      data={{
        rows: rows.map(({ symbol }) => symbol),
        columns,
        values: rows.map(({ values }) => values),
        groupings: grouping ? [grouping] : [],
      }}
      table={tableOf(rows, [
        text('Gene', ({ symbol }) => symbol),
        ...columns.map((name, column) => number(name, ({ values }: { values: number[] }) => values[column])),
      ])}
    />
  );
}
