import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { runAddress } from '../../addresses.js';
import { useResult } from '../../api/useResult.js';
import { ComparedPairsDocument } from '../../generated/operations.js';
import { Card } from '../../parts/Card.js';
import { Findings, Notes } from '../../parts/Notice.js';
import { Stat, Stats } from '../../parts/Stats.js';
import { Tabs } from '../../parts/Tabs.js';
import { useRun } from '../../runs/RunScope.js';
import { number, tableOf, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { formatNumber } from '../../wording.js';
import { ComparedGenes } from './ComparedGenes.js';
import { ComparedShifts } from './ComparedShifts.js';
import { ComparedSets, ComparedTerms } from './ComparedTerms.js';
import { useComparison } from './useComparison.js';

function Studies(): ReactNode {
  const { stages } = useRun();
  const { contrasts, names } = useComparison();
  return (
    <Card title="Studies">
      <ul className="list">
        {contrasts.map(({ levels: [reference, ...others], results }, index) => (
          <li key={index}>
            <div>
              <Link to={runAddress(stages[index].id)}>{names[index]}</Link>
              <small>
                Contrast {index + 1} ·{' '}
                {results
                  ? 'Imported results'
                  : others.length > 0
                    ? `${others.join(', ')} against ${reference}`
                    : 'Weighted groups or a trend'}
              </small>
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Pairs(): ReactNode {
  const { names } = useComparison();
  const { pairs } = useResult(ComparedPairsDocument);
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

function Correlation(): ReactNode {
  const [{ effectCorrelation }] = useResult(ComparedPairsDocument).pairs;
  return <Stat label="Correlation" value={effectCorrelation?.toFixed(2)} note="of the genes' effects" />;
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
    findings,
    shiftedTermCount,
    notes,
    emptyReason,
  } = useComparison();
  const shifts = contrasts.filter(({ enrichment }) => enrichment.hasShifts).length > 1 && <ComparedShifts />;
  const onlyShifts = replicatedTermCount === 0 && !!shiftedTermCount;
  return (
    <>
      <Findings findings={findings} />
      <Stats>
        <Stat label="Studies" value={contrasts.length} note={`${independentStudyCount} independent`} />
        <Stat label="Terms that replicate" value={replicatedTermCount} note={`of ${formatNumber(terms.totalCount)}`} />
        {shiftedTermCount !== null && (
          <Stat label="Terms that shift" value={shiftedTermCount} note="in the studies together" />
        )}
        {genes.totalCount > 0 && (
          <Stat
            label="Genes that replicate"
            value={replicatedGeneCount}
            note={`of ${formatNumber(genes.totalCount)}`}
          />
        )}
        {contrasts.length === 2 && <Correlation />}
      </Stats>
      <Notes notes={emptyReason && !findings.includes(emptyReason) ? [emptyReason, ...notes] : notes} />
      <Tabs
        views={{
          ...(onlyShifts && { Shifts: shifts }),
          Terms: <ComparedTerms />,
          ...(!onlyShifts && { Shifts: shifts }),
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
