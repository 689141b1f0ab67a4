import type { ReactNode } from 'react';
import { useChoice } from '../../addresses.js';
import { useResult, useResultList } from '../../api/useResult.js';
import { Figure } from '../../figures/Figure.js';
import { type Aspect, TermTestsDocument, type TestedTermFragment } from '../../generated/operations.js';
import { Boundary } from '../../parts/Boundary.js';
import { Picker } from '../../parts/Picker.js';
import { usePicker } from '../../parts/usePicker.js';
import { TableCard } from '../../tables/TableCard.js';
import { dotsByAspect, drawDotPlot } from './drawDotPlot.js';
import { drawTestAgreement } from './drawTestAgreement.js';
import { termColumns } from './termColumns.js';
import { TermDetail } from './TermDetail.js';
import { useTopTerms } from './topTerms.js';

export function useAllTerms(): TestedTermFragment[] {
  return useResultList(TermTestsDocument, (result) => result.terms);
}

function useStrongest(aspect: Aspect, first: number): TestedTermFragment[] {
  const variables = { filter: useTopTerms().filterFor(aspect), first };
  return useResult(TermTestsDocument, variables).terms.nodes.filter(({ selectedCount }) => selectedCount > 0);
}

function DotPlot(): ReactNode {
  const { anyRetained, controls } = useTopTerms();
  const [picked, pick] = useChoice('term');
  const tests = [
    ...useStrongest('BIOLOGICAL_PROCESS', 10),
    ...useStrongest('MOLECULAR_FUNCTION', 4),
    ...useStrongest('CELLULAR_COMPONENT', 4),
  ];
  return (
    <Figure
      title="Top terms"
      caption={
        anyRetained
          ? 'The retained terms with the smallest Fisher p. Click one for its genes.'
          : 'No term was retained. These came closest, and may be chance.'
      }
      controls={controls}
      draw={drawDotPlot}
      data={{ groups: dotsByAspect(tests) }}
      table={{ rows: tests, columns: termColumns(tests) }}
      empty="No such term holds a selected gene."
      picked={picked}
      onPick={pick}
    />
  );
}

function TestAgreement(): ReactNode {
  const tests = useAllTerms();
  const [picked, pick] = useChoice('term');
  const wording = tests[0]?.ks
    ? {
        title: 'Fisher against Kolmogorov–Smirnov',
        caption:
          'Fisher’s test counts a term’s selected genes, and Kolmogorov–Smirnov’s looks at the ranks of all its genes. A retained term passes both, and the matched test where it was made.',
      }
    : { title: 'Significance against enrichment', caption: 'Each point is a tested term.' };
  return (
    <Figure
      {...wording}
      draw={drawTestAgreement}
      data={{ tests }}
      table={{ rows: tests, columns: termColumns(tests) }}
      empty="No term was tested."
      picked={picked}
      onPick={pick}
    />
  );
}

function TermTable(): ReactNode {
  const tests = useAllTerms();
  const [picked, pick] = useChoice('term');
  const shown = usePicker(
    'terms',
    { retained: 'Retained terms', all: 'All tested terms' },
    useTopTerms().anyRetained ? 'retained' : 'all',
  );
  return (
    <TableCard
      title="Term tests"
      controls={<Picker label="Show" {...shown} />}
      rows={tests.filter(({ retained }) => retained || shown.value === 'all')}
      columns={termColumns(tests)}
      isPicked={({ term }) => term.accession === picked}
      onPick={({ term }) => pick(term.accession)}
    />
  );
}

export function Terms(): ReactNode {
  return (
    <>
      <div className="pair">
        <DotPlot />
        <Boundary>
          <TestAgreement />
        </Boundary>
      </div>
      <Boundary>
        <TermTable />
      </Boundary>
      <TermDetail />
    </>
  );
}
