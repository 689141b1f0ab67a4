import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { termAddress } from '../../addresses.js';
import { setOf } from '../../api/resultOf.js';
import { useAnswer } from '../../api/useAnswer.js';
import { useEveryNode } from '../../api/useEveryNode.js';
import { useGrouping } from '../../dataset/grouping.js';
import { drawHeatMap } from '../../figures/drawHeatMap.js';
import { Figure } from '../../figures/Figure.js';
import { MOST_LINES } from '../../figures/profilePanel.js';
import { BiclusterDocument, BiclusterTermsDocument, type ListedBiclusterFragment } from '../../generated/operations.js';
import { Picker } from '../../parts/Picker.js';
import { GeneTable, useSetRows } from '../../results/genes.js';
import { useRun } from '../../runs/RunScope.js';
import { number, type Table, tableOf, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { formatNumber, rowName } from '../../wording.js';
import { dotsByAspect, drawDotPlot } from '../enrichment/drawDotPlot.js';
import { termColumns } from '../enrichment/termColumns.js';
import { drawProfiles } from './drawBicluster.js';

const TOP_TERMS = 15;

interface Gene {
  name: string;
  values: number[];
  inverted: boolean;
}

function valueTable(genes: Gene[], columns: string[]): Table<Gene> {
  return tableOf(genes, [
    text('Gene', (gene) => gene.name),
    ...columns.map((name, index) => number(name, (gene: Gene) => gene.values[index])),
  ]);
}

function HeatMap({ genes, columns }: { genes: Gene[]; columns: string[] }): ReactNode {
  const { grouping, choice } = useGrouping(useRun().dataset!.name, { parameter: 'samples' });
  const levelOf = (column: number): string => grouping?.levelOf.get(columns[column]) ?? '';
  const rank = (column: number): number => grouping?.levels.indexOf(levelOf(column)) ?? 0;
  const order = [...columns.keys()].sort((a, b) => rank(a) - rank(b));
  const sorted = genes.toSorted((a, b) => Number(a.inverted) - Number(b.inverted));
  return (
    <Figure
      title="Heat map"
      caption="Each gene is standardised over the bicluster's samples."
      controls={<Picker label="Group samples by" {...choice} />}
      draw={drawHeatMap}
      data={{
        rows: sorted.map(({ name }) => name),
        columns: order.map((column) => columns[column]),
        values: sorted.map(({ values }) => order.map((column) => values[column])),
        grouping,
      }}
      table={valueTable(sorted, columns)}
    />
  );
}

function EnrichedTerms({
  id,
  children,
}: {
  id: string;
  children: (figure: ReactNode, table: ReactNode) => ReactNode;
}): ReactNode {
  const navigate = useNavigate();
  const { annotations } = useRun();
  const tests = useEveryNode(BiclusterTermsDocument, { id }, (data) => setOf(data, 'terms').terms);
  const open = (accession: string): void => void navigate(termAddress(annotations!.ontology.name, accession));
  const top = tests.filter(({ retained }) => retained).slice(0, TOP_TERMS);
  const columns = termColumns(tests);
  return children(
    annotations && (
      <Figure
        title="Enriched terms"
        caption="The strongest terms that pass correction, tested against all genes of the matrix."
        draw={drawDotPlot}
        data={{ groups: dotsByAspect(top) }}
        table={{ rows: top, columns }}
        empty="No term passes the correction for testing many."
        onPick={open}
      />
    ),
    annotations && (
      <TableCard
        title="Terms with p below 0.05"
        rows={tests}
        columns={columns.filter(({ name }) => ['Term', 'Selected', 'Fold', 'Fisher q'].includes(name))}
        onPick={({ term }) => open(term.accession)}
        visibleRows={8}
      />
    ),
  );
}

export function BiclusterDetail({ bicluster: { id, msa } }: { bicluster: ListedBiclusterFragment }): ReactNode {
  const { samples, band, inverted } = setOf(useAnswer(BiclusterDocument, { id }), 'band');
  const rows = useSetRows(id);
  const columns = samples.map(({ name }) => name);
  const genes = rows.map((row, index) => ({ name: rowName(row), values: row.values!, inverted: inverted[index] }));
  const standardised = genes.map((gene, index) => ({ ...gene, values: band.profiles[index] }));

  return (
    <>
      <div className="pair">
        <Figure
          title="Profiles"
          caption={`Each line is a gene, over the bicluster's samples${genes.length > MOST_LINES ? '; evenly spaced ones stand for all' : ''}.`}
          draw={drawProfiles}
          data={{ columns, genes }}
          table={valueTable(genes, columns)}
        />
        <Figure
          title="Standardised band"
          caption={`The same genes on one scale. The area of the band is the MSA, ${formatNumber(msa)}.`}
          draw={drawProfiles}
          data={{ columns, genes: standardised, band }}
          table={valueTable(standardised, columns)}
        />
      </div>
      <EnrichedTerms id={id}>
        {(figure, table) => (
          <>
            <div className="pair">
              <HeatMap genes={standardised} columns={columns} />
              {figure}
            </div>
            <div className="pair">
              <GeneTable rows={rows} />
              {table}
            </div>
          </>
        )}
      </EnrichedTerms>
    </>
  );
}
