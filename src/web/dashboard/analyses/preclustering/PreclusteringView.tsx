import type { ReactNode } from 'react';
import { useResult } from '../../api/useResult.js';
import { PreclusteringDocument } from '../../generated/operations.js';
import { Findings, Notice } from '../../parts/Notice.js';
import { Stat, Stats } from '../../parts/Stats.js';
import { Tabs } from '../../parts/Tabs.js';
import { GeneFlow } from '../../results/GeneFlow.js';
import { counted } from '../../wording.js';
import { ClassMap } from './ClassMap.js';
import { Opposites } from './Opposites.js';
import { Roc } from './Roc.js';

export function PreclusteringView(): ReactNode {
  const { findings, counts, split, unsplit, accounting, emptyReason } = useResult(PreclusteringDocument);
  return (
    <>
      <Findings findings={findings} />
      <Stats>
        <Stat label="GO classes" value={counts.classes} note={`of ${counted(accounting.analysed, 'gene')}`} />
        <Stat label="Stayed whole" value={counts.unchanged} />
        <Stat
          label="Were split"
          value={counts.split}
          note={`into ${counted(counts.newSubclasses, 'subclass', 'subclasses')}`}
        />
        <Stat label="Tighter than chance" value={counts.beyondChance} note="subclasses with q < 0.05" />
        <Stat label="Distinct" value={counts.distinct} note="with near copies folded" />
      </Stats>
      {emptyReason && <Notice>{emptyReason}</Notice>}
      <Tabs
        views={{
          Classes: counts.classes > 0 && <ClassMap />,
          Opposites: !!counts.opposed && <Opposites />,
          ROC: split && unsplit && <Roc />,
          Filters: <GeneFlow accounting={accounting} />,
        }}
      />
    </>
  );
}
