import type { ReactNode } from 'react';
import { useResult } from '../../api/useResult.js';
import { DifferentialDocument } from '../../generated/operations.js';
import { Card } from '../../parts/Card.js';
import { Notice } from '../../parts/Notice.js';
import { Stat, Stats } from '../../parts/Stats.js';
import { Tabs } from '../../parts/Tabs.js';
import { DesignFacts, TEST_NAMES } from '../../results/DesignFacts.js';
import { DesignNotices } from '../../results/DesignNotices.js';
import { GeneFlow } from '../../results/GeneFlow.js';
import { counted, formatNumber } from '../../wording.js';
import { GeneTests } from './GeneTests.js';

export function DifferentialView(): ReactNode {
  const result = useResult(DifferentialDocument);
  const { design, significantCount, up, shapiroWilk, accounting, emptyReason } = result;
  const compared = design.groups.length === 2 && design.groups[1].name;
  const normality = `${formatNumber(shapiroWilk.normal)} of ${counted(shapiroWilk.tested, 'gene')} look normal by Shapiro–Wilk.`;
  return (
    <>
      <Stats>
        <Stat label="Samples" value={accounting.samplesUsed} note={`in ${counted(design.groups.length, 'group')}`} />
        <Stat label="Genes tested" value={accounting.analysed} note={TEST_NAMES[design.test!]} />
        <Stat label="Significant" value={significantCount} note="q < 0.05" />
        {compared && <Stat label="Higher" value={up.totalCount} note={`in ${compared}`} />}
        {compared && <Stat label="Lower" value={significantCount - up.totalCount} note={`in ${compared}`} />}
      </Stats>
      {emptyReason && <Notice>{emptyReason}</Notice>}
      <DesignNotices design={design} />
      <Tabs
        views={{
          Genes: <GeneTests />,
          'Design and filters': (
            <div className="pair">
              <GeneFlow accounting={accounting} later={{ Significant: significantCount }} />
              <Card title="Design">
                <DesignFacts design={design} more={{ Normality: normality }} />
              </Card>
            </div>
          ),
        }}
      />
    </>
  );
}
