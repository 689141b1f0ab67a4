import type { ReactNode } from 'react';
import { resultOf } from '../../api/resultOf.js';
import { useAnswer } from '../../api/useAnswer.js';
import { PreclusteringDocument } from '../../generated/operations.js';
import { Notice } from '../../parts/Notice.js';
import { Stat, Stats } from '../../parts/Stats.js';
import { Tabs } from '../../parts/Tabs.js';
import { GeneFlow } from '../../results/GeneFlow.js';
import { useRun } from '../../runs/RunScope.js';
import { counted } from '../../wording.js';
import { ClassMap } from './ClassMap.js';
import { Roc } from './Roc.js';

export function PreclusteringView(): ReactNode {
  const { counts, split, unsplit, accounting, emptyReason } = resultOf(
    useAnswer(PreclusteringDocument, { id: useRun().id }),
  );
  return (
    <>
      <Stats>
        <Stat label="GO classes" value={counts.classes} note={`of ${counted(accounting.analysed, 'gene')}`} />
        <Stat label="Stayed whole" value={counts.unchanged} />
        <Stat
          label="Were split"
          value={counts.split}
          note={`into ${counted(counts.newSubclasses, 'subclass', 'subclasses')}`}
        />
        <Stat label="Tighter than chance" value={counts.beyondChance} note="subclasses with q < 0.05" />
      </Stats>
      {emptyReason && <Notice>{emptyReason}</Notice>}
      <Tabs
        views={{
          Classes: counts.classes > 0 && <ClassMap />,
          ROC: split && unsplit && <Roc />,
          Filters: <GeneFlow accounting={accounting} />,
        }}
      />
    </>
  );
}
