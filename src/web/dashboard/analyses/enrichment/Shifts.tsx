import type { ReactNode } from 'react';
import { useChoice } from '../../addresses.js';
import { useResult } from '../../api/useResult.js';
import { Figure } from '../../figures/Figure.js';
import { ASPECT_NAMES } from '../../figures/palette.js';
import { EnrichmentDocument, TermTestsDocument, type TestedTermFragment } from '../../generated/operations.js';
import { Boundary } from '../../parts/Boundary.js';
import { Picker } from '../../parts/Picker.js';
import { usePicker } from '../../parts/usePicker.js';
import { type Column, number } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { drawShifts } from './drawShifts.js';
import { byShift, SHIFT_COLUMNS } from './shiftColumns.js';
import { TERM_NAMES } from './termColumns.js';
import { TermDetail } from './TermDetail.js';
import { useAllTerms } from './Terms.js';
import { largestSize, useTermPickers } from './topTerms.js';

const TOP_SHIFTS = 12;

const COLUMNS: Column<TestedTermFragment>[] = [
  ...TERM_NAMES,
  number('Genes', (test) => test.annotatedCount),
  ...SHIFT_COLUMNS,
];

/** The terms with a significant shift; null if there were no samples to judge that by. */
export function useShiftCounts(): { rising: number; falling: number } | null {
  const { aspects } = useResult(EnrichmentDocument);
  if (aspects.every(({ risingTerms }) => risingTerms === null)) return null;
  const total = (count: 'risingTerms' | 'fallingTerms'): number =>
    aspects.reduce((sum, aspect) => sum + (aspect[count] ?? 0), 0);
  return { rising: total('risingTerms'), falling: total('fallingTerms') };
}

function TopShifts({ anyShifted }: { anyShifted: boolean }): ReactNode {
  const [picked, pick] = useChoice('term');
  const aspect = usePicker('aspect', { any: 'All', ...ASPECT_NAMES });
  const { size, similar } = useTermPickers();
  const filter = {
    aspect: aspect.value === 'any' ? undefined : aspect.value,
    maxAnnotated: largestSize(size.value),
    shifted: anyShifted || undefined,
    shiftRepresentative: (anyShifted && similar.value === 'merged') || undefined,
  };
  const asked = { orderBy: 'SHIFT' as const, first: TOP_SHIFTS };
  const tests = [
    ...useResult(TermTestsDocument, { ...asked, filter: { ...filter, up: true } }).terms.nodes,
    ...useResult(TermTestsDocument, { ...asked, filter: { ...filter, up: false } }).terms.nodes,
  ];
  const bars = tests.map(({ term, annotatedCount, shift }) => ({
    name: term.name,
    key: term.accession,
    annotatedCount,
    shift: shift!,
  }));
  const doubt = useShiftCounts()
    ? 'No term shifts in both tests. These came closest, and may be chance.'
    : 'Without samples, the correlation between genes cannot be allowed for. Read this as a ranking, whose q-values are too small.';
  return (
    <Figure
      title="Rising and falling terms"
      caption={anyShifted ? 'Terms whose genes move together, the clearest first. Click one for its genes.' : doubt}
      controls={
        <>
          <Picker label="Aspect" {...aspect} />
          <Picker label="Size" {...size} />
          {anyShifted && <Picker label="Similar terms" {...similar} />}
        </>
      }
      draw={drawShifts}
      data={{ bars }}
      table={{ rows: tests, columns: COLUMNS }}
      empty="No such term shifts."
      picked={picked}
      onPick={pick}
    />
  );
}

function ShiftTable({ anyShifted }: { anyShifted: boolean }): ReactNode {
  const [picked, pick] = useChoice('term');
  const shown = usePicker('shifts', {
    ...(anyShifted && { shifted: 'Terms that shift' }),
    all: 'All tested terms',
    up: 'Rising terms',
    down: 'Falling terms',
  });
  const isShown = ({ shift }: TestedTermFragment): boolean =>
    shown.value === 'all' ||
    (!!shift &&
      (!anyShifted || !!shift.significant) &&
      (shown.value === 'shifted' || shift.up === (shown.value === 'up')));
  return (
    <TableCard
      title="Shifts of terms"
      controls={<Picker label="Show" {...shown} />}
      rows={useAllTerms().filter(isShown).sort(byShift)}
      columns={COLUMNS}
      isPicked={({ term }) => term.accession === picked}
      onPick={({ term }) => pick(term.accession)}
    />
  );
}

export function Shifts(): ReactNode {
  const counts = useShiftCounts();
  const anyShifted = counts !== null && counts.rising + counts.falling > 0;
  return (
    <>
      <TopShifts anyShifted={anyShifted} />
      <Boundary>
        <ShiftTable anyShifted={anyShifted} />
      </Boundary>
      <TermDetail shiftFirst />
    </>
  );
}
