import type { ReactNode } from 'react';
import { useChoice } from '../../addresses.js';
import { useResult, useResultList } from '../../api/useResult.js';
import { drawBars } from '../../figures/drawBars.js';
import { Figure } from '../../figures/Figure.js';
import {
  ChangedGenesDocument,
  type ChangedTermFragment,
  ReleaseComparisonDocument,
  type SetRowFragment,
  TermChangesDocument,
} from '../../generated/operations.js';
import { Card } from '../../parts/Card.js';
import { Detail } from '../../parts/Detail.js';
import { Facts, Stat, Stats } from '../../parts/Stats.js';
import { GeneTable } from '../../results/genes.js';
import { inputOf } from '../../runs/describeRun.js';
import { useRun } from '../../runs/RunScope.js';
import { number, tableOf, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { formatNumber } from '../../wording.js';
import { CHANGE_COLUMNS, drawChanges, OUTCOMES, REASONS, reasonsOf } from './changes.js';

function Explanation({ change }: { change: ChangedTermFragment }): ReactNode {
  const variables = { accession: change.term.accession };
  const [{ absorbed, gainedGenes, lostGenes, gainedSelectedCount, lostSelectedCount }] = useResult(
    ChangedGenesDocument,
    variables,
  ).terms.nodes;
  const named = ({ name, accession }: { name: string; accession: string }): string => `${name} (${accession})`;
  const asRows = ({ nodes }: typeof gainedGenes): SetRowFragment[] =>
    nodes.map((gene) => ({ gene, term: null, labels: [] }));
  const caption = (selected: number, all: number): string =>
    `${formatNumber(selected)} of ${formatNumber(all)} are selected, and come first.`;
  return (
    <>
      <Card title="What changed">
        <Facts
          facts={{
            Why: reasonsOf(change) || 'Nothing: its test is the same.',
            Successor: change.successor && named(change.successor),
            'Took in': absorbed.map(named).join(', '),
          }}
        />
      </Card>
      {change.gainedCount > 0 && (
        <GeneTable
          title="Genes gained"
          caption={caption(gainedSelectedCount, change.gainedCount)}
          rows={asRows(gainedGenes)}
        />
      )}
      {change.lostCount > 0 && (
        <GeneTable title="Genes lost" caption={caption(lostSelectedCount, change.lostCount)} rows={asRows(lostGenes)} />
      )}
    </>
  );
}

function Reasons({ changes }: { changes: ChangedTermFragment[] }): ReactNode {
  const bars = Object.entries(REASONS).map(([reason, name]) => ({
    name,
    values: ['LOST', 'GAINED'].map(
      (outcome) =>
        changes.filter((change) => change.outcome === outcome && change.reasons.some((one) => one === reason)).length,
    ),
  }));
  return (
    <Figure
      title="Why terms came and went"
      caption="A term may have several reasons."
      draw={drawBars}
      data={{ bars, series: ['Lost', 'Gained'], axis: 'Terms' }}
      table={tableOf(
        bars.filter(({ values }) => values.some(Boolean)),
        [
          text('Reason', (bar) => bar.name),
          number('Lost', (bar) => bar.values[0]),
          number('Gained', (bar) => bar.values[1]),
        ],
      )}
      empty="Both retain the same terms."
    />
  );
}

export function ReleasesView(): ReactNode {
  const run = useRun();
  const { before = '', after = '' } = inputOf(run);
  const { sharedGeneCount, keptCount, gainedCount, lostCount } = useResult(ReleaseComparisonDocument);
  const changes = useResultList(TermChangesDocument, (result) => result.terms);
  const [picked, pick] = useChoice('term');
  const change = changes.find(({ term }) => term.accession === picked);
  const table = { rows: changes, columns: CHANGE_COLUMNS, empty: 'Neither retains any term.' };
  return (
    <>
      <Stats>
        <Stat label="Terms kept" value={keptCount} note="retained under both" />
        <Stat label="Gained" value={gainedCount} note={`only under ${after}`} />
        <Stat label="Lost" value={lostCount} note={`only under ${before}`} />
        <Stat label="Genes" value={sharedGeneCount} note="considered under both" />
      </Stats>
      <div className="pair">
        <Figure
          title="Terms before and after"
          caption="Fisher's test of each term that either retains; one that was not tested lies at 0. The axes are square roots. Click a term to see why it moved."
          draw={drawChanges}
          data={{ changes, before, after }}
          table={table}
          empty={table.empty}
          picked={picked}
          onPick={pick}
        />
        <Reasons changes={changes} />
      </div>
      <TableCard
        title="Changes"
        {...table}
        isPicked={(row) => row === change}
        onPick={({ term }) => pick(term.accession)}
      />
      {change && (
        <Detail
          subject={change.term.accession}
          kicker={`${OUTCOMES[change.outcome]} · ${change.term.accession}`}
          title={change.term.name}
          onClose={() => pick(null)}
        >
          <Explanation change={change} />
        </Detail>
      )}
    </>
  );
}
