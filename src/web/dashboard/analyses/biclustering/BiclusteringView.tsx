import type { ReactNode } from 'react';
import { useChoice } from '../../addresses.js';
import { useResult } from '../../api/useResult.js';
import { Figure } from '../../figures/Figure.js';
import { BiclusteringDocument, type ListedBiclusterFragment as Bicluster } from '../../generated/operations.js';
import { Boundary } from '../../parts/Boundary.js';
import { Findings, Notice } from '../../parts/Notice.js';
import { Picker } from '../../parts/Picker.js';
import { Tabs } from '../../parts/Tabs.js';
import { usePicker } from '../../parts/usePicker.js';
import { GeneFlow } from '../../results/GeneFlow.js';
import { CarryGenes } from '../../results/genes.js';
import { TableCard } from '../../tables/TableCard.js';
import { capitalized, counted } from '../../wording.js';
import { BiclusterDetail } from './BiclusterDetail.js';
import { drawTradeOff } from './drawBicluster.js';
import { biclusterColumns, MEASURES, sampleCount } from './measures.js';

function Biclusters({ biclusters }: { biclusters: Bicluster[] }): ReactNode {
  const [picked, pick] = useChoice('bicluster');
  const across = usePicker('x', MEASURES, 'volume');
  const upward = usePicker('y', MEASURES, 'msa');
  const shown = biclusters.find(({ number }) => String(number) === picked) ?? biclusters[0];
  const table = { rows: biclusters, columns: biclusterColumns(biclusters) };
  return (
    <>
      <TableCard
        title="Biclusters"
        caption="Sets of genes that move together in some of the samples. Pick one to see it below."
        {...table}
        isPicked={(row) => row === shown}
        onPick={({ number }) => pick(String(number))}
        visibleRows={8}
      />
      <div className="section-title">
        <h2>
          Bicluster {shown.number}: {counted(shown.geneCount, 'gene')} × {counted(sampleCount(shown), 'sample')}
        </h2>
        <CarryGenes id={shown.id} replicable />
      </div>
      {shown.name && <p>{capitalized(shown.name)}</p>}
      {shown.warning && <Notice tone="warning">{shown.warning}</Notice>}
      <Boundary>
        <BiclusterDetail bicluster={shown} />
      </Boundary>
      <Figure
        title="Trade-off"
        caption="Larger biclusters tend to be less coherent, which raises MSA. Click one to see it above."
        controls={
          <>
            <Picker label="x" {...across} />
            <Picker label="y" {...upward} />
          </>
        }
        draw={drawTradeOff}
        data={{ biclusters, across: across.value, upward: upward.value }}
        table={table}
        picked={String(shown.number)}
        onPick={pick}
      />
    </>
  );
}

export function BiclusteringView(): ReactNode {
  const { biclusters, accounting, emptyReason, findings } = useResult(BiclusteringDocument);
  return (
    <>
      <Findings findings={findings} />
      {emptyReason && <Notice>{emptyReason}</Notice>}
      <Tabs
        views={{
          Biclusters: biclusters.nodes.length > 0 && <Biclusters biclusters={biclusters.nodes} />,
          Filters: <GeneFlow accounting={accounting} />,
        }}
      />
    </>
  );
}
