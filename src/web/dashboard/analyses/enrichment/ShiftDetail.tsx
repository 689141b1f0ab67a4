import type { ReactNode } from 'react';
import { useResult } from '../../api/useResult.js';
import { Figure } from '../../figures/Figure.js';
import {
  EnrichmentDocument,
  SetShiftDocument,
  type ShiftGenesFragment,
  TermShiftDocument,
} from '../../generated/operations.js';
import { Boundary } from '../../parts/Boundary.js';
import { Stat, Stats } from '../../parts/Stats.js';
import { groupsOf } from '../../runs/describeRun.js';
import { useRun } from '../../runs/RunScope.js';
import { number, tableOf, text, yesOrNo } from '../../tables/columns.js';
import { capitalized, counted, formatP } from '../../wording.js';
import { drawRunningSum } from './drawRunningSum.js';
import { LeadingGenes } from './LeadingGenes.js';
import { shiftVerdict } from './shiftColumns.js';

function ShiftDetail({ shift }: { shift: ShiftGenesFragment }): ReactNode {
  const { testedCount } = useResult(EnrichmentDocument);
  const { up, size, selfContained, competitive, leadingCount, leadingGenes } = shift;
  const members = shift.members.map((member, index, all) => ({
    ...member,
    leading: (up ? index : all.length - 1 - index) < leadingCount,
  }));
  const verdict = shiftVerdict(shift);
  return (
    <>
      <Stats>
        {verdict && <Stat label="Shifts" value={capitalized(verdict)} note="by both tests" />}
        <Stat label="Mean change" value={size} note="log₂, of all its genes" />
        {selfContained && <Stat label="Moves q" value={formatP(selfContained.adjusted!)} note="by itself (fry)" />}
        <Stat label="Stands out q" value={formatP(competitive.adjusted!)} note="among all genes (cameraPR)" />
      </Stats>
      <Figure
        title="Running sum"
        caption={`Each stroke is one of its ${counted(members.length, 'gene')}. Those ${up ? 'up to the peak' : 'from the trough on'} lead the shift: ${counted(leadingCount, 'gene')}.`}
        draw={drawRunningSum}
        data={{ members, geneCount: testedCount, up }}
        table={tableOf(members, [
          text('Gene', ({ gene }) => gene.symbol),
          number('Rank', ({ rank }) => rank),
          number('Normal score', ({ score }) => score),
          yesOrNo('Leading', ({ leading }) => leading),
        ])}
      />
      <Boundary>{leadingGenes[0]?.expression && <LeadingGenes genes={leadingGenes} />}</Boundary>
    </>
  );
}

/** Imported results have no values, and genes that came through orthologues have none under their own names. */
function useValueSource(): { dataset?: string; withValues: boolean } {
  const run = useRun();
  const groups = groupsOf(run);
  return { dataset: run.dataset?.name, withValues: !!groups && !groups.matrix.orthologues };
}

export function TermShift({ accession }: { accession: string }): ReactNode {
  const shift = useResult(TermShiftDocument, { accession, ...useValueSource() }).terms.nodes.at(0)?.shift;
  return shift && <ShiftDetail shift={shift} />;
}

export function SetShift({ name, collection }: { name: string; collection: string }): ReactNode {
  const { nodes } = useResult(SetShiftDocument, { name, collection, ...useValueSource() }).sets;
  const shift = nodes.find(({ set }) => set.name === name)?.shift;
  return shift && <ShiftDetail shift={shift} />;
}
