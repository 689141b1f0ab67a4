import type { ReactNode } from 'react';
import { useChoice } from '../../addresses.js';
import { resultOf } from '../../api/resultOf.js';
import { useAnswer } from '../../api/useAnswer.js';
import { useEveryNode } from '../../api/useEveryNode.js';
import { Figure } from '../../figures/Figure.js';
import { ASPECT_NAMES } from '../../figures/palette.js';
import {
  ComparedSetsDocument,
  type ComparedTermFragment,
  ComparedTermsDocument,
  type TermByStudyFragment,
  type TermComparisonFilter,
  TermsByStudyDocument,
} from '../../generated/operations.js';
import { Boundary } from '../../parts/Boundary.js';
import { Picker } from '../../parts/Picker.js';
import { usePicker } from '../../parts/usePicker.js';
import { useRun } from '../../runs/RunScope.js';
import { type Column, number, tableOf, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { inWords } from '../../wording.js';
import { drawTermsByStudy } from './drawComparison.js';
import { TermEvidence } from './EvidenceDetail.js';
import { evidenceColumns, useComparison } from './useComparison.js';

const COLUMNS: Column<ComparedTermFragment>[] = [
  text('Term', ({ term }) => term.name, { width: 280 }),
  text('Accession', ({ term }) => term.accession),
  ...evidenceColumns('Odds ratio'),
];

function TermTable({ filter }: { filter: TermComparisonFilter }): ReactNode {
  const terms = useEveryNode(ComparedTermsDocument, { id: useRun().id, filter }, (data) => resultOf(data).terms);
  const [picked, pick] = useChoice('term');
  return (
    <TableCard
      title="Terms across studies"
      rows={terms}
      columns={COLUMNS}
      isPicked={({ term }) => term.accession === picked}
      onPick={({ term }) => pick(term.accession)}
    />
  );
}

export function ComparedTerms(): ReactNode {
  const { id } = useRun();
  const { names, replicatedTermCount } = useComparison();
  const [picked, pick] = useChoice('term');
  const aspect = usePicker('aspect', { any: 'All', ...ASPECT_NAMES });
  const shown = usePicker(
    'terms',
    { replicated: 'Those that replicate', all: 'All terms' },
    replicatedTermCount > 0 ? 'replicated' : 'all',
  );
  const filter = {
    aspect: aspect.value === 'any' ? undefined : aspect.value,
    replicated: shown.value === 'replicated' || undefined,
  };
  const terms = resultOf(useAnswer(TermsByStudyDocument, { id, filter })).terms.nodes;
  const byStudy = names.flatMap((name, study) => [
    number(`Odds ratio, ${name}`, (row: TermByStudyFragment) => row.studies[study].test?.oddsRatio?.estimate),
    text(`Outcome, ${name}`, (row: TermByStudyFragment) => inWords(row.studies[study].outcome)),
  ]);

  return (
    <>
      <Figure
        title="Terms by study"
        caption="The terms with the strongest combined evidence. Each study is tested against its own genes. Click a cell for the term's effects."
        controls={
          <>
            <Picker label="Show" {...shown} />
            <Picker label="Aspect" {...aspect} />
          </>
        }
        draw={drawTermsByStudy}
        data={{ terms, names }}
        table={tableOf(terms, [...COLUMNS, ...byStudy])}
        empty="There is no such term."
        onPick={pick}
      />
      <Boundary key={JSON.stringify(filter)}>
        <TermTable filter={filter} />
      </Boundary>
      <Boundary>{picked && <TermEvidence accession={picked} onClose={() => pick(null)} />}</Boundary>
    </>
  );
}

export function ComparedSets(): ReactNode {
  const sets = useEveryNode(ComparedSetsDocument, { id: useRun().id }, (data) => resultOf(data).sets);
  return (
    <TableCard
      title="Gene sets across studies"

      {...tableOf(sets, [
        text('Set', ({ set }) => set.name, { width: 280 }),
        text('Collection', ({ set }) => set.collection.name),
        ...evidenceColumns('Odds ratio'),
      ])}
    />
  );
}
