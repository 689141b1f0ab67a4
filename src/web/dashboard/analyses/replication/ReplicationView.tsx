import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useResult, useResultList } from '../../api/useResult.js';
import { Figure } from '../../figures/Figure.js';
import {
  type ReplicatedSetFragment,
  ReplicationDocument,
  SetReplicationsDocument,
} from '../../generated/operations.js';
import { RunLink } from '../../parts/links.js';
import { Notice } from '../../parts/Notice.js';
import { Stat, Stats } from '../../parts/Stats.js';
import { Tabs } from '../../parts/Tabs.js';
import { GeneFlow } from '../../results/GeneFlow.js';
import { type Column, number, pValue, qValue, tableOf, yesOrNo } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { counted } from '../../wording.js';
import { drawAgainstChance, drawCoherence } from './drawSets.js';
import { setColumn } from './setColumn.js';

const TOP_SETS = 20;

const COLUMNS: Column<ReplicatedSetFragment>[] = [
  setColumn('Set', (row) => row.geneSet),
  number('Genes', (row) => row.geneCount),
  number('Found', (row) => row.foundCount),
  number('Coherence', (row) => row.coherence, { hint: 'The mean correlation between its genes in this dataset' }),
  number('By chance', (row) => row.randomMean),
  number('95th percentile', (row) => row.randomUpper),
  pValue('p', (row) => row.pValue),
  qValue('q', (row) => row.pValue),
  yesOrNo('Replicates', (row) => row.replicated),
];

function Sets(): ReactNode {
  const navigate = useNavigate();
  const sets = useResultList(SetReplicationsDocument, (result) => result.sets);
  const tested = sets.filter(({ coherence, randomUpper }) => coherence !== null && randomUpper !== null);
  const top = tested.slice(0, TOP_SETS);
  const figure = {
    empty: 'No set has two genes in this dataset.',
    onPick: (address: string): void => void navigate(address),
  };
  return (
    <>
      <div className="pair">
        <Figure
          title="Coherence in this dataset"
          caption="Whether a set's genes still move together, beside random sets of its size."
          draw={drawCoherence}
          data={{ sets: top }}
          table={tableOf(top, COLUMNS)}
          {...figure}
        />
        {tested.length > 1 && (
          <Figure
            title="All sets against chance"
            caption="Above the line, a set is more coherent than 95% of random sets."
            draw={drawAgainstChance}
            data={{ sets: tested }}
            table={tableOf(tested, COLUMNS)}
            {...figure}
          />
        )}
      </div>
      <TableCard title="Sets" rows={sets} columns={COLUMNS} />
    </>
  );
}

export function ReplicationView(): ReactNode {
  const { setCount, testedCount, replicatedCount, sharedSampleCount, sets, accounting, emptyReason } =
    useResult(ReplicationDocument);
  const origin = sets.nodes[0]?.geneSet.run;
  return (
    <>
      <Stats>
        <Stat label="Sets" value={setCount} note={origin && <RunLink run={origin} />} />
        <Stat label="Tested" value={testedCount} note="with two or more genes here" />
        <Stat label="Replicate" value={replicatedCount} note="q < 0.05" />
      </Stats>
      {sharedSampleCount > 0 && (
        <Notice tone="warning">
          The sets were found with {counted(sharedSampleCount, 'sample')} of this dataset, so it is no independent test.
        </Notice>
      )}
      {emptyReason && <Notice>{emptyReason}</Notice>}
      <Tabs views={{ Sets: <Sets />, Filters: <GeneFlow accounting={accounting} /> }} />
    </>
  );
}
