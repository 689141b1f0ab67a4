import type { ReactNode } from 'react';
import { useResult } from '../../api/useResult.js';
import { DifferentialDocument } from '../../generated/operations.js';
import { Card } from '../../parts/Card.js';
import { Findings, Notice } from '../../parts/Notice.js';
import { Stat, Stats } from '../../parts/Stats.js';
import { Tabs } from '../../parts/Tabs.js';
import { DesignFacts, TEST_NAMES } from '../../results/DesignFacts.js';
import { DesignNotices } from '../../results/DesignNotices.js';
import { GeneFlow } from '../../results/GeneFlow.js';
import { capitalized, counted, formatNumber } from '../../wording.js';
import { GeneTests } from './GeneTests.js';
import { Similar } from './Similar.js';
import { useMeasure } from './useMeasure.js';

export function DifferentialView(): ReactNode {
  const result = useResult(DifferentialDocument);
  const { design, significantCount, up, shapiroWilk, accounting, emptyReason } = result;
  const { noun, change } = useMeasure();
  const signed = change?.signed;
  const rows = `${capitalized(noun)}s`;
  const normality = `${formatNumber(shapiroWilk.normal)} of ${counted(shapiroWilk.tested, noun)} look normal by Shapiro–Wilk.`;
  return (
    <>
      <Findings findings={[`The test asks whether ${design.question}.`]} />
      <Stats>
        <Stat
          label="Samples"
          value={accounting.samplesUsed}
          note={design.trend ? `along ${design.attribute}` : `in ${counted(design.groups.length, 'group')}`}
        />
        <Stat
          label={`${rows} tested`}
          value={accounting.scoredSets ?? accounting.analysed}
          note={TEST_NAMES[design.test!]}
        />
        <Stat label="Significant" value={significantCount} note="q < 0.05" />
        {signed && <Stat label={signed.up} value={up.totalCount} note={signed.where} />}
        {signed && <Stat label={signed.down} value={significantCount - up.totalCount} note={signed.where} />}
      </Stats>
      {emptyReason && <Notice>{emptyReason}</Notice>}
      <DesignNotices design={design} />
      <Tabs
        views={{
          [rows]: <GeneTests />,
          Similar: signed && noun === 'gene' && <Similar />,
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
