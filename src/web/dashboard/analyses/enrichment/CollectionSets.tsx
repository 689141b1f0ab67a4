import type { ReactNode } from 'react';
import { useChoice } from '../../addresses.js';
import { useResultList } from '../../api/useResult.js';
import { Figure } from '../../figures/Figure.js';
import { SetTestsDocument } from '../../generated/operations.js';
import { groupBy } from '../../groupBy.js';
import { Detail } from '../../parts/Detail.js';
import { type Column, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { drawDotPlot } from './drawDotPlot.js';
import { drawShifts } from './drawShifts.js';
import { byShift } from './shiftColumns.js';
import { SetShift } from './ShiftDetail.js';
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
  const groups = [...groupBy(retained, ({ set }) => set.collection.name)].map(([title, dots]) => ({
    title,
    dots: dots.slice(0, TOP_SETS),
  }));
  const [picked, pick] = useChoice('set');
  const keyOf = ({ set }: (typeof tests)[number]): string => `${set.collection.name}/${set.name}`;
  const open = tests.find((test) => keyOf(test) === picked)?.set;
  const hasShifts = tests.some(({ shift }) => shift);
  const shifted = [true, false].flatMap((up) =>
    tests
      .filter(({ shift }) => shift?.up === up && shift.significant)
      .sort(byShift)
      .slice(0, TOP_SETS),
  );
  const bars = shifted.map((test) => ({ ...test, name: test.set.name, key: keyOf(test), shift: test.shift! }));
  return (
    <>
      {bars.length > 0 && (
        <Figure
          title="Rising and falling sets"
          caption="Sets whose genes move together, the clearest first. Click one for its genes."
          draw={drawShifts}
          data={{ bars }}
          table={{ rows: shifted, columns }}
          picked={picked}
          onPick={pick}
        />
      )}
      <Figure
        title="Top gene sets"
        caption="The retained sets of each collection with the smallest Fisher p."
        draw={drawDotPlot}
        data={{ groups }}
        table={{ rows: groups.flatMap(({ dots }) => dots), columns }}
        empty="No set was retained."
      />
      <TableCard
        title="Set tests"
        rows={tests}
        columns={columns}
        isPicked={(test) => keyOf(test) === picked}
        onPick={hasShifts ? (test) => pick(keyOf(test)) : undefined}
      />
      {open && (
        <Detail subject={picked!} kicker={open.collection.name} title={open.name} onClose={() => pick(null)}>
          <SetShift name={open.name} collection={open.collection.name} />
        </Detail>
      )}
    </>
  );
}
