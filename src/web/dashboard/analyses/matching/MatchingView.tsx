import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useResult, useResultList } from '../../api/useResult.js';
import { drawBars } from '../../figures/drawBars.js';
import { Figure } from '../../figures/Figure.js';
import { type MatchedSetsFragment, MatchingDocument, SetMatchesDocument } from '../../generated/operations.js';
import { RunLink } from '../../parts/links.js';
import { Notice } from '../../parts/Notice.js';
import { Stat, Stats } from '../../parts/Stats.js';
import { setAddress, setName } from '../../results/geneSets.js';
import { type Column, number, qValue, text, yesOrNo } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { setColumn } from '../replication/setColumn.js';
import { drawOverlaps } from './drawOverlaps.js';

const TOP_MATCHES = 18;

const COLUMNS: Column<MatchedSetsFragment>[] = [
  setColumn('First', (row) => row.first),
  setColumn('Its best match', (row) => row.second),
  number('Shared', (row) => row.sharedCount),
  number('Jaccard', (row) => row.jaccard, { hint: 'The genes in both over those in either' }),
  qValue('q', (row) => row.pValue),
  yesOrNo('Mutual', (row) => row.mutual),
  text('Shared genes', (row) => row.sharedGenes.join(' '), { width: 260 }),
];

export function MatchingView(): ReactNode {
  const navigate = useNavigate();
  const result = useResult(MatchingDocument);
  const matches = useResultList(SetMatchesDocument, (result) => result.matches);
  const origins = result.matches.nodes.at(0);
  const top = matches.slice(0, TOP_MATCHES);
  const bars = top.map(({ first, second, firstCount, secondCount, sharedCount }) => ({
    name: `${setName(first)} / ${setName(second)}`,
    values: [sharedCount, firstCount - sharedCount, secondCount - sharedCount],
    key: setAddress(first),
  }));
  const figure = { empty: 'No two sets overlap.', onPick: (address: string) => void navigate(address) };

  return (
    <>
      <Stats>
        <Stat
          label="Sets of the first run"
          value={result.firstSetCount}
          note={origins && <RunLink run={origins.first.run} />}
        />
        <Stat
          label="Of the second"
          value={result.secondSetCount}
          note={origins && <RunLink run={origins.second.run} />}
        />
        <Stat label="Genes in both runs" value={result.sharedGeneCount} note="only these count" />
        <Stat label="Significant matches" value={result.significantCount} note="q < 0.05" />
      </Stats>
      {result.emptyReason && <Notice>{result.emptyReason}</Notice>}
      <div className="pair">
        <Figure
          title="Strongest matches"
          caption="A set of the first run, and the most similar one of the second."
          draw={drawBars}
          data={{ bars, series: ['In both', 'In the first only', 'In the second only'], axis: 'Genes' }}
          table={{ rows: top, columns: COLUMNS }}
          {...figure}
        />
        <Figure
          title="Overlap and significance"
          caption="Each point is a set of the first run."
          draw={drawOverlaps}
          data={{ matches }}
          table={{ rows: matches, columns: COLUMNS }}
          {...figure}
        />
      </div>
      <TableCard title="Matches" rows={matches} columns={COLUMNS} />
    </>
  );
}
