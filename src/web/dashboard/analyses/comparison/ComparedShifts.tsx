import type { ReactNode } from 'react';
import { useChoice } from '../../addresses.js';
import { useResult, useResultList } from '../../api/useResult.js';
import { Figure } from '../../figures/Figure.js';
import { ASPECT_NAMES } from '../../figures/palette.js';
import {
  type ComparedTermFragment,
  ComparedTermsDocument,
  type TermByStudyFragment,
  TermsByStudyDocument,
} from '../../generated/operations.js';
import { Boundary } from '../../parts/Boundary.js';
import { Picker, type PickerProps } from '../../parts/Picker.js';
import { usePicker } from '../../parts/usePicker.js';
import { type Column, number, tableOf } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { describeShift } from '../enrichment/shiftColumns.js';
import { largestSize, TERM_SIZES } from '../enrichment/topTerms.js';
import { drawTermsByStudy, type TermRow } from './drawComparison.js';
import { TermEvidence } from './EvidenceDetail.js';
import { COMPARED_TERM_NAMES, shiftColumns, useComparison } from './useComparison.js';

function useColumns(): Column<ComparedTermFragment>[] {
  return [...COMPARED_TERM_NAMES, ...shiftColumns(useComparison())];
}

function rowOf({ term, shift, studies }: TermByStudyFragment): TermRow {
  return {
    term,
    q: shift && Math.max(shift.competitive.adjusted!, shift.selfContained?.adjusted ?? 0),
    bold: !!shift?.significant,
    cells: studies.map(({ test }) =>
      test?.shift
        ? { value: test.shift.size, significant: !!test.shift.significant, lines: describeShift(test.shift) }
        : null,
    ),
  };
}

/** Whether the figure and the table keep to significant shifts. */
function useShown(): PickerProps<'shifted' | 'all'> {
  const anyShifted = !!useComparison().shiftedTermCount;
  return usePicker('shifts', { ...(anyShifted && { shifted: 'Those that shift' }), all: 'All terms' });
}

function HeatMap(): ReactNode {
  const { names, order: clustered, shiftedTermCount } = useComparison();
  const [, pick] = useChoice('term');
  const shown = useShown();
  const aspect = usePicker('aspect', { any: 'All', ...ASPECT_NAMES });
  const size = usePicker('size', TERM_SIZES, 'up-to-500');
  const arrangement = usePicker('studies', { similar: 'Similar ones together', given: 'As given' });
  const order = arrangement.value === 'similar' ? clustered : [...names.keys()];
  const direction = usePicker('direction', { any: 'Either', up: 'Rising', down: 'Falling' });
  const filter = {
    aspect: aspect.value === 'any' ? undefined : aspect.value,
    maxAnnotated: largestSize(size.value),
    up: direction.value === 'any' ? undefined : direction.value === 'up',
    shifted: shown.value === 'shifted' || undefined,
  };
  const terms = useResult(TermsByStudyDocument, { filter, orderBy: 'SHIFT' })
    .terms.nodes.filter(({ shift }) => shift)
    .sort((a, b) => Number(b.shift!.up) - Number(a.shift!.up));
  const byStudy = names.map((name, study) =>
    number(`Mean change, ${name}`, (row: TermByStudyFragment) => row.studies[study].test?.shift?.size),
  );
  const verdict =
    shiftedTermCount === null
      ? 'Fewer than two studies have samples, so read this as a ranking, whose q-values are too small.'
      : shiftedTermCount === 0
        ? 'No combined shift passes both tests; these came closest.'
        : 'A bold q marks a term that shifts in the studies taken together, whether or not in each alone.';
  return (
    <Figure
      title="Shifts by study"
      caption={`${verdict} The q is the larger of the two tests’.`}
      controls={
        <>
          <Picker label="Terms" {...shown} />
          <Picker label="Direction" {...direction} />
          <Picker label="Aspect" {...aspect} />
          <Picker label="Size" {...size} />
          {names.length > 2 && <Picker label="Studies" {...arrangement} />}
        </>
      }
      draw={drawTermsByStudy}
      data={{ rows: terms.map(rowOf), names, order, scale: 'Mean log₂ fold change', heading: 'Combined q' }}
      table={tableOf(terms, [...useColumns(), ...byStudy])}
      empty="No such term shifts."
      onPick={pick}
    />
  );
}

function ShiftTable(): ReactNode {
  const [picked, pick] = useChoice('term');
  const shown = useShown();
  const filter = { shifted: shown.value === 'shifted' || undefined };
  const terms = useResultList(ComparedTermsDocument, (result) => result.terms, { filter, orderBy: 'SHIFT' });
  return (
    <TableCard
      title="Combined shifts"
      controls={<Picker label="Show" {...shown} />}
      rows={terms}
      columns={useColumns()}
      isPicked={({ term }) => term.accession === picked}
      onPick={({ term }) => pick(term.accession)}
    />
  );
}

export function ComparedShifts(): ReactNode {
  const [picked, pick] = useChoice('term');
  return (
    <>
      <HeatMap />
      <Boundary>
        <ShiftTable />
      </Boundary>
      <Boundary>{picked && <TermEvidence accession={picked} onClose={() => pick(null)} />}</Boundary>
    </>
  );
}
