import type { ReactNode } from 'react';
import { useGrouping } from '../../dataset/grouping.js';
import { drawHeatMap } from '../../figures/drawHeatMap.js';
import { Figure } from '../../figures/Figure.js';
import type { ListedAssociationFragment as Association } from '../../generated/operations.js';
import { Picker } from '../../parts/Picker.js';
import { useRun } from '../../runs/RunScope.js';
import { type Gene, valueTable } from './measures.js';

interface Props {
  /** Standardised. */
  genes: Gene[];
  columns: string[];
  /** Whether the values of inverted genes are turned over. */
  turned: boolean;
  associations: Association[];
}

/** The chosen attribute, which starts at the clearest association; then the next association, and a batch. */
export function BiclusterHeatMap({ genes, columns, turned, associations }: Props): ReactNode {
  const dataset = useRun().dataset!.name;
  const { grouping, choice } = useGrouping(dataset, { parameter: 'samples', usual: associations.at(0)?.attribute });
  const others = associations.filter(({ attribute }) => attribute !== grouping?.name);
  const clearest = (wanted: boolean): string => others.find(({ isBatch }) => isBatch === wanted)?.attribute ?? '';
  const next = useGrouping(dataset, { parameter: 'also', usual: clearest(false) }).grouping;
  const batch = useGrouping(dataset, { parameter: 'batch', usual: clearest(true) }).grouping;
  const groupings = [grouping, next, batch].filter((own) => own !== null);

  // Here a gene that falls where the others rise is drawn as it is.
  const sorted = genes
    .map((gene) => (turned && gene.inverted ? { ...gene, values: gene.values.map((value) => -value) } : gene))
    .sort((a, b) => Number(a.inverted) - Number(b.inverted));
  const profile = columns.map((_, column) =>
    sorted.reduce((sum, { values, inverted }) => sum + (inverted ? -values[column] : values[column]), 0),
  );
  const rank = (column: number): number => grouping?.levels.indexOf(grouping.levelOf.get(columns[column]) ?? '') ?? 0;
  const order = [...columns.keys()].sort((a, b) => rank(a) - rank(b) || (grouping ? profile[a] - profile[b] : 0));
  return (
    <Figure
      title="Heat map"
      caption="Each gene is standardised over the bicluster's samples. Within a group, samples are sorted by the profile."
      controls={<Picker label="Group samples by" {...choice} />}
      draw={drawHeatMap}
      data={{
        rows: sorted.map(({ name }) => name),
        columns: order.map((column) => columns[column]),
        values: sorted.map(({ values }) => order.map((column) => values[column])),
        groupings,
      }}
      table={valueTable(sorted, columns)}
    />
  );
}
