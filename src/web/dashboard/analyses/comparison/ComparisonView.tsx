import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { runAddress } from '../../addresses.js';
import { Card } from '../../parts/Card.js';
import { Notes } from '../../parts/Notice.js';
import { Stat, Stats } from '../../parts/Stats.js';
import { Tabs } from '../../parts/Tabs.js';
import { useRun } from '../../runs/RunScope.js';
import { number, tableOf, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { formatNumber } from '../../wording.js';
import { ComparedGenes } from './ComparedGenes.js';
import { ComparedSets, ComparedTerms } from './ComparedTerms.js';
import { useComparison } from './useComparison.js';

function Studies(): ReactNode {
  const { stages } = useRun();
  const { contrasts, names } = useComparison();
  return (
    <Card title="Studies">
      <ul className="list">
        {contrasts.map(({ levels: [reference, ...others] }, index) => (
          <li key={index}>
            <div>
              <Link to={runAddress(stages[index].id)}>{names[index]}</Link>
              <small>
                {others.join(', ')} against {reference}
              </small>
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Pairs(): ReactNode {
  const { pairs, names } = useComparison();
  return (
    <TableCard
      title="Agreement of each pair"
      caption="The significant genes and the retained terms that two studies share, beside what chance would give."

      {...tableOf(pairs, [
        text('First', (pair) => names[pair.first.number - 1], { width: 160 }),
        text('Second', (pair) => names[pair.second.number - 1], { width: 160 }),
        number('Correlation', (pair) => pair.effectCorrelation, { hint: 'Of the genes’ effects' }),
        number('Shared genes', (pair) => pair.geneOverlap.sharedCount),
        number('Genes by chance', (pair) => pair.geneOverlap.expectedCount),
        number('Shared terms', (pair) => pair.termOverlap.sharedCount),
        number('Terms by chance', (pair) => pair.termOverlap.expectedCount),
        number('Shared samples', (pair) => pair.sharedSampleCount),
      ])}
    />
  );
}

export function ComparisonView(): ReactNode {
  const {
    contrasts,
    independentStudyCount,
    replicatedTermCount,
    replicatedGeneCount,
    terms,
    genes,
    sets,
    pairs,
    notes,
    emptyReason,
  } = useComparison();
  return (
    <>
      <Stats>
        <Stat label="Studies" value={contrasts.length} note={`${independentStudyCount} independent`} />
        <Stat label="Terms that replicate" value={replicatedTermCount} note={`of ${formatNumber(terms.totalCount)}`} />
        {genes.totalCount > 0 && (
          <Stat
            label="Genes that replicate"
            value={replicatedGeneCount}
            note={`of ${formatNumber(genes.totalCount)}`}
          />
        )}
        {pairs.length === 1 && (
          <Stat label="Correlation" value={pairs[0].effectCorrelation?.toFixed(2)} note="of the genes' effects" />
        )}
      </Stats>
      <Notes notes={emptyReason ? [emptyReason, ...notes] : notes} />
      <Tabs
        views={{
          Terms: <ComparedTerms />,
          Genes: genes.totalCount > 0 && <ComparedGenes />,
          'Gene sets': sets.totalCount > 0 && <ComparedSets />,
          Studies: (
            <>
              <Studies />
              <Pairs />
            </>
          ),
        }}
      />
    </>
  );
}
