import type { ReactNode } from 'react';
import { Tabs } from '../../parts/Tabs.js';
import { DesignNotices } from '../../results/DesignNotices.js';
import { GeneFlow } from '../../results/GeneFlow.js';
import { useRun } from '../../runs/RunScope.js';
import { ForestDesign, ForestFigures, ForestStats, useForest } from './Forest.js';

export function ClassificationView(): ReactNode {
  const { id } = useRun();
  const { design, accounting } = useForest(id);
  return (
    <>
      <ForestStats id={id} />
      <DesignNotices design={design} />
      <Tabs
        views={{
          Forest: <ForestFigures id={id} />,
          'Design and filters': (
            <div className="pair">
              <GeneFlow accounting={accounting} />
              <ForestDesign id={id} />
            </div>
          ),
        }}
      />
    </>
  );
}
