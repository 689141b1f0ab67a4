import type { ReactNode } from 'react';
import { useChoice } from '../../addresses.js';
import { useResult, useResultList } from '../../api/useResult.js';
import type { Effect } from '../../figures/drawIntervals.js';
import { Effects } from '../../figures/Effects.js';
import { Figure } from '../../figures/Figure.js';
import { ASPECT_NAMES } from '../../figures/palette.js';
import {
  ComparedSetsDocument,
  type ComparedTermFragment,
  ComparedTermsDocument,
  type TermByStudyFragment,
  TermsByStudyDocument,
} from '../../generated/operations.js';
import { Boundary } from '../../parts/Boundary.js';
import { Picker } from '../../parts/Picker.js';
import { usePicker } from '../../parts/usePicker.js';
import { useRun } from '../../runs/RunScope.js';
import { type Column, number, tableOf, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { capitalized, inWords } from '../../wording.js';
import { describeTest } from '../enrichment/termColumns.js';
import { largestSize, TERM_SIZES } from '../enrichment/topTerms.js';
import { drawTermsByStudy } from './drawComparison.js';
import { TermEvidence } from './EvidenceDetail.js';
import { COMPARED_TERM_NAMES, evidenceColumns, shiftColumns, useComparison } from './useComparison.js';

function useColumns(): Column<ComparedTermFragment>[] {
  return [...COMPARED_TERM_NAMES, ...evidenceColumns('Odds ratio', useComparison())];
}

const RANKINGS = { replication: 'Replication', combined: 'Combined evidence' };
/** With more studies, the heat map needs the page's whole width. */
const FEW_STUDIES = 3;

function TermTable(): ReactNode {
  const [picked, pick] = useChoice('term');
  const shown = usePicker(
    'terms',
    { replicated: 'Those that replicate', all: 'All terms' },
    useComparison().replicatedTermCount > 0 ? 'replicated' : 'all',
  );
  const filter = { replicated: shown.value === 'replicated' || undefined };
  const terms = useResultList(ComparedTermsDocument, (result) => result.terms, { filter });
  return (
    <TableCard
      title="Terms across studies"
      controls={<Picker label="Show" {...shown} />}
      rows={terms}
      columns={useColumns()}
      isPicked={({ term }) => term.accession === picked}
      onPick={({ term }) => pick(term.accession)}
    />
  );
}

/** The terms that both figures show, and the controls that choose them. */
function useLeadingTerms(): { terms: TermByStudyFragment[]; test: keyof typeof RANKINGS; controls: ReactNode } {
  const { independentStudyCount } = useComparison();
  const size = usePicker('size', TERM_SIZES);
  const aspect = usePicker('aspect', { any: 'All', ...ASPECT_NAMES });
  const ranking = usePicker('rank', RANKINGS, independentStudyCount > 1 ? 'replication' : 'combined');
  const variables = {
    id: useRun().id,
    filter: { aspect: aspect.value === 'any' ? undefined : aspect.value, maxAnnotated: largestSize(size.value) },
    orderBy: ranking.value === 'replication' ? ('REPLICATION' as const) : undefined,
  };
  const terms = useResult(TermsByStudyDocument, variables).terms.nodes;
  const controls = (
    <>
      <Picker label="Rank by" {...ranking} />
      <Picker label="Aspect" {...aspect} />
      <Picker label="Size" {...size} />
    </>
  );
  return { terms, test: ranking.value, controls };
}

function HeatMap(): ReactNode {
  const { names, order } = useComparison();
  const { terms, test } = useLeadingTerms();
  const [, pick] = useChoice('term');
  const rows = terms.map((line) => ({
    term: line.term,
    q: line[test]?.adjusted,
    bold: line.replicated,
    cells: line.studies.map(
      ({ outcome, test }) =>
        test && {
          value: Math.log2(test.oddsRatio?.estimate ?? 1),
          significant: outcome === 'SIGNIFICANT',
          lines: describeTest(test),
        },
    ),
  }));
  const byStudy = names.flatMap((name, study) => [
    number(`Odds ratio, ${name}`, (row: TermByStudyFragment) => row.studies[study].test?.oddsRatio?.estimate),
    text(`Outcome, ${name}`, (row: TermByStudyFragment) => inWords(row.studies[study].outcome)),
  ]);
  return (
    <Figure
      title="Terms by study"
      caption="Each study is tested against its own genes. A bold q marks a term that replicates."
      draw={drawTermsByStudy}
      data={{ rows, names, order, scale: 'log₂ odds ratio', heading: `${capitalized(test)} q` }}
      table={tableOf(terms, [...useColumns(), ...byStudy])}
      empty="No such term was tested."
      onPick={pick}
    />
  );
}

function OddsRatios(): ReactNode {
  const [picked, pick] = useChoice('term');
  const effects = useLeadingTerms().terms.flatMap(({ term, effect, replicated }): Effect[] =>
    effect
      ? [{ name: term.name, ...effect, kind: replicated ? 'replicated' : 'unreplicated', key: term.accession }]
      : [],
  );
  return (
    <Effects
      title="Pooled odds ratios"
      caption="The random-effects mean over the studies, for the same terms."
      effects={effects}
      axis="Odds ratio"
      ratios
      picked={picked}
      onPick={pick}
    />
  );
}

export function ComparedTerms(): ReactNode {
  const { controls } = useLeadingTerms();
  const { names, independentStudyCount } = useComparison();
  const [picked, pick] = useChoice('term');
  return (
    <>
      <div className="controls">{controls}</div>
      <div className={names.length <= FEW_STUDIES ? 'pair' : 'stack'}>
        <HeatMap />
        {independentStudyCount > 1 && <OddsRatios />}
      </div>
      <Boundary>
        <TermTable />
      </Boundary>
      <Boundary>{picked && <TermEvidence accession={picked} onClose={() => pick(null)} />}</Boundary>
    </>
  );
}

export function ComparedSets(): ReactNode {
  const comparison = useComparison();
  const sets = useResultList(ComparedSetsDocument, (result) => result.sets);
  return (
    <TableCard
      title="Gene sets across studies"

      {...tableOf(sets, [
        text('Set', ({ set }) => set.name, { width: 280 }),
        text('Collection', ({ set }) => set.collection.name, { spare: true }),
        ...(sets.some(({ shift }) => shift) ? shiftColumns(comparison) : []),
        ...evidenceColumns('Odds ratio', comparison),
      ])}
    />
  );
}
