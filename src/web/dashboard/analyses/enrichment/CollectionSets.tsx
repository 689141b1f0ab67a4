import type { ReactNode } from 'react';
import { useResultList } from '../../api/useResult.js';
import { Figure } from '../../figures/Figure.js';
import { SetTestsDocument } from '../../generated/operations.js';
import { type Column, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { drawDotPlot } from './drawDotPlot.js';
import { testColumns } from './termColumns.js';

const TOP_SETS = 12;

export function CollectionSets(): ReactNode {
  const tests = useResultList(SetTestsDocument, (result) => result.sets);
  const columns: Column<(typeof tests)[number]>[] = [
    text('Set', (test) => test.set.name, { width: 280 }),
    text('Collection', (test) => test.set.collection.name),
    ...testColumns(tests),
  ];
  const retained = tests.filter((test) => test.retained).map((test) => ({ ...test, name: test.set.name }));
  const groups = [...Map.groupBy(retained, ({ set }) => set.collection.name)].map(([title, dots]) => ({
    title,
    dots: dots.slice(0, TOP_SETS),
  }));
  return (
    <>
      <Figure
        title="Top gene sets"
        caption="The retained sets of each collection with the smallest Fisher p."
        draw={drawDotPlot}
        data={{ groups }}
        table={{ rows: groups.flatMap(({ dots }) => dots), columns }}
        empty="No set was retained."
      />
      <TableCard title="Set tests" rows={tests} columns={columns} />
    </>
  );
}
