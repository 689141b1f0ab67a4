import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { runAddress } from '../../addresses.js';
import { useResult } from '../../api/useResult.js';
import { Figure } from '../../figures/Figure.js';
import {
  GeneSelectionDocument,
  type RegionsFragment,
  type ScoredSubsetFragment as Subset,
} from '../../generated/operations.js';
import { Boundary } from '../../parts/Boundary.js';
import { Findings, Notice } from '../../parts/Notice.js';
import { Picker } from '../../parts/Picker.js';
import { Stat, Stats } from '../../parts/Stats.js';
import { Tabs } from '../../parts/Tabs.js';
import { usePicker } from '../../parts/usePicker.js';
import { DesignNotices } from '../../results/DesignNotices.js';
import { GeneFlow } from '../../results/GeneFlow.js';
import { CarryGenes, GeneTable, useSetRows } from '../../results/genes.js';
import { SUBSET_NAMES } from '../../results/geneSets.js';
import { Stage, useRun } from '../../runs/RunScope.js';
import { number, tableOf, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { counted, formatNumber, formatPercent } from '../../wording.js';
import { ForestDesign, ForestFigures, ForestStats } from '../classification/Forest.js';
import { GeneTests } from '../differentialExpression/GeneTests.js';
import { TermGraph } from '../enrichment/TermGraph.js';
import { Terms } from '../enrichment/Terms.js';
import { drawAccuracies } from './drawAccuracies.js';
import { drawVenn, REGIONS } from './drawVenn.js';
import { Panel } from './Panel.js';
import { SUBSET_COLUMNS } from './subsets.js';

function Subsets({ subsets, venn }: { subsets: Subset[]; venn: RegionsFragment }): ReactNode {
  const { id } = useRun();
  const navigate = useNavigate();
  const open = (subset: string): void => void navigate(runAddress(id, { view: 'forests', subset }));
  const table = { rows: subsets, columns: SUBSET_COLUMNS };
  return (
    <>
      <div className="with-side stretched">
        <Figure
          title="Accuracy by subset"
          caption="Selection has helped where a subset beats random genes. Its number of genes is in brackets. Click it for its forest."
          draw={drawAccuracies}
          data={{ subsets }}
          table={table}
          onPick={open}
        />
        <Figure
          title="Overlap of the subsets"
          caption="The selected genes that lie in a retained term of each aspect."
          draw={drawVenn}
          data={{ venn }}
          table={tableOf(REGIONS, [text('Region', (row) => row.name), number('Genes', (row) => venn[row.field])])}
        />
      </div>
      <TableCard title="Subsets" {...table} onPick={({ kind }) => open(kind)} />
    </>
  );
}

function SubsetGenes({ id }: { id: string }): ReactNode {
  return <GeneTable title="Genes of the subset" rows={useSetRows(id)} />;
}

function Forests({ subsets }: { subsets: Subset[] }): ReactNode {
  const choice = usePicker(
    'subset',
    new Map(subsets.map(({ kind }) => [kind, SUBSET_NAMES[kind]])),
    subsets.some(({ kind, classification }) => kind === 'UNION' && classification) ? 'UNION' : 'ALL_GENES',
  );
  const { id, kind, classification } = subsets.find((subset) => subset.kind === choice.value)!;
  return (
    <>
      <div className="controls">
        <Picker label="Subset" {...choice} />
        {classification && <CarryGenes id={id} />}
      </div>
      {!classification && <Notice>This subset has no genes, so no forest was grown on it.</Notice>}
      {classification && (
        <Boundary key={id}>
          <ForestStats id={id} />
          <ForestFigures id={id} />
          <Boundary>{kind !== 'ALL_GENES' && <SubsetGenes id={id} />}</Boundary>
        </Boundary>
      )}
    </>
  );
}

export function SelectionView(): ReactNode {
  const { findings, panel, subsets, venn, enrichment, design, accounting, emptyReason } =
    useResult(GeneSelectionDocument);
  const [union, intersection, all] = ['UNION', 'INTERSECTION', 'ALL_GENES'].map((kind) =>
    subsets.find((subset) => subset.kind === kind)!,
  );
  const accuracy = ({ classification }: Pick<Subset, 'classification'>): string | null =>
    classification && formatPercent(classification.accuracy);
  const chance = union.classification?.chance;
  const ofEnrichment = (view: ReactNode): ReactNode => <Stage analysis="ENRICHMENT">{view}</Stage>;
  const steps = {
    Significant: enrichment.significantCount,
    Selected: enrichment.selectedCount,
    'In a retained term': union.geneCount,
    'In one of each aspect': intersection.geneCount,
  };

  return (
    <>
      <Findings findings={findings} />
      <Stats>
        <Stat label="Genes in the panel" value={panel?.geneCount} />
        <Stat label="Accuracy of the panel" value={panel && accuracy(panel)} note="on unseen samples" />
        <Stat label="Genes in retained terms" value={union.geneCount} note={`of ${formatNumber(all.geneCount)}`} />
        <Stat label="Accuracy with them" value={accuracy(union)} />
        <Stat
          label="With random genes"
          value={chance && formatPercent(chance.meanAccuracy)}
          note={chance && `mean of ${counted(chance.accuracies.length, 'set')}`}
        />
        <Stat label="With all genes" value={accuracy(all)} />
      </Stats>
      {emptyReason && <Notice>{emptyReason}</Notice>}
      <DesignNotices design={design} />
      <Tabs
        views={{
          Panel: panel && <Panel panel={panel} />,
          Subsets: <Subsets subsets={subsets} venn={venn} />,
          Forests: <Forests subsets={subsets} />,
          Terms: ofEnrichment(<Terms />),
          'GO graph': ofEnrichment(<TermGraph />),
          Genes: ofEnrichment(
            <Stage analysis="DIFFERENTIAL_EXPRESSION">
              <GeneTests />
            </Stage>,
          ),
          'Design and filters': (
            <div className="pair">
              <GeneFlow accounting={accounting} later={steps} />
              <ForestDesign id={all.id} />
            </div>
          ),
        }}
      />
    </>
  );
}
