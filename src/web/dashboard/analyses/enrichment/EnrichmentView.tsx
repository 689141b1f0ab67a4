import type { ReactNode } from 'react';
import { useResult } from '../../api/useResult.js';
import { EnrichmentDocument, type IgnoredReason } from '../../generated/operations.js';
import { Card } from '../../parts/Card.js';
import { Findings, Notes } from '../../parts/Notice.js';
import { Stat, Stats } from '../../parts/Stats.js';
import { Tabs } from '../../parts/Tabs.js';
import { DesignFacts } from '../../results/DesignFacts.js';
import { DesignNotices } from '../../results/DesignNotices.js';
import { GeneFlow } from '../../results/GeneFlow.js';
import { Stage } from '../../runs/RunScope.js';
import { tableOf, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { formatNumber, inWords } from '../../wording.js';
import { GeneTests } from '../differentialExpression/GeneTests.js';
import { Similar } from '../differentialExpression/Similar.js';
import { CollectionSets } from './CollectionSets.js';
import { GeneThreshold } from './GeneThreshold.js';
import { Shifts, useShiftCounts } from './Shifts.js';
import { TermGraph } from './TermGraph.js';
import { Terms } from './Terms.js';

const IGNORED: Record<IgnoredReason, string> = {
  UNKNOWN: 'Matches no gene',
  AMBIGUOUS: 'Matches several genes',
  OUTSIDE_UNIVERSE: 'Not in the universe',
  WITHOUT_P: 'Has no p-value',
  DUPLICATE: 'Another name stands for its gene',
};

export function EnrichmentView(): ReactNode {
  const result = useResult(EnrichmentDocument);
  const { testedCount, significantCount, selectedCount, aspects, accounting, notes, emptyReason, findings } = result;
  const counts = useShiftCounts();
  const shifts = result.hasShifts && <Shifts />;
  const onlyShifts = aspects.every(({ retainedTerms }) => retainedTerms === 0) && !!(counts?.rising || counts?.falling);
  const design = result.differentialExpression?.design;
  const ignored = result.ignored.flatMap(({ reason, names }) => names.map((name) => ({ name, reason })));
  const steps = {
    ...(!accounting && { Universe: testedCount }),
    'Significant or listed': significantCount,
    Selected: selectedCount,
  };

  return (
    <>
      <GeneThreshold firstView={onlyShifts ? 'shifts' : 'terms'} />
      <Findings findings={findings} />
      <Stats>
        <Stat label="Selected genes" value={selectedCount} note={`of ${formatNumber(testedCount)} considered`} />
        {aspects.map(({ aspect, retainedTerms, testedTerms }) => (
          <Stat
            key={aspect}
            label={inWords(aspect)}
            value={retainedTerms}
            note={`of ${formatNumber(testedTerms)} terms retained`}
          />
        ))}
        {counts && <Stat label="Rising" value={counts.rising} note="terms shift up" />}
        {counts && <Stat label="Falling" value={counts.falling} note="terms shift down" />}
      </Stats>
      <Notes notes={emptyReason && !findings.includes(emptyReason) ? [emptyReason, ...notes] : notes} />
      {design && <DesignNotices design={design} />}
      <Tabs
        views={{
          ...(onlyShifts && { Shifts: shifts }),
          Terms: <Terms />,
          ...(!onlyShifts && { Shifts: shifts }),
          'GO graph': <TermGraph />,
          'Gene sets': result.sets.totalCount > 0 && <CollectionSets />,
          Genes: design && (
            <Stage analysis="DIFFERENTIAL_EXPRESSION">
              <GeneTests />
            </Stage>
          ),
          Similar: design?.effect && (
            <Stage analysis="DIFFERENTIAL_EXPRESSION">
              <Similar />
            </Stage>
          ),
          'Design and filters': (
            <div className="pair">
              <GeneFlow accounting={accounting} later={steps} />
              {design ? (
                <Card title="Design">
                  <DesignFacts design={design} />
                </Card>
              ) : (
                <TableCard
                  title="Names that were not used"

                  {...tableOf(ignored, [
                    text('Name', (row) => row.name),
                    text('Why', (row) => IGNORED[row.reason], { width: 220 }),
                  ])}
                  empty="Every name was used."
                />
              )}
            </div>
          ),
        }}
      />
    </>
  );
}
