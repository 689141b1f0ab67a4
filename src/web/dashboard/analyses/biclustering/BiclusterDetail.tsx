import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { termAddress } from '../../addresses.js';
import { setOf } from '../../api/resultOf.js';
import { useAnswer } from '../../api/useAnswer.js';
import { useWholeList } from '../../api/useWholeList.js';
import { Figure } from '../../figures/Figure.js';
import { MOST_LINES } from '../../figures/profilePanel.js';
import {
  BiclusterDocument,
  BiclusterRowsDocument,
  BiclusterTermsDocument,
  type ListedBiclusterFragment,
} from '../../generated/operations.js';
import { GeneTable } from '../../results/genes.js';
import { useRun } from '../../runs/RunScope.js';
import { TableCard } from '../../tables/TableCard.js';
import { formatNumber, rowName } from '../../wording.js';
import { dotsByAspect, drawDotPlot } from '../enrichment/drawDotPlot.js';
import { termColumns } from '../enrichment/termColumns.js';
import { BiclusterHeatMap } from './BiclusterHeatMap.js';
import { drawProfiles } from './drawBicluster.js';
import { valueTable } from './measures.js';
import { Relations } from './Relations.js';

const TOP_TERMS = 15;

function EnrichedTerms({
  id,
  children,
}: {
  id: string;
  children: (figure: ReactNode, table: ReactNode) => ReactNode;
}): ReactNode {
  const navigate = useNavigate();
  const { annotations } = useRun();
  const tests = useWholeList(BiclusterTermsDocument, { id }, (data) => setOf(data, 'terms').terms);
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
  const { samples, band, inverted, associations, variants } = setOf(useAnswer(BiclusterDocument, { id }), 'band');
  const rows = useWholeList(BiclusterRowsDocument, { id }, (data) => setOf(data, 'rows').rows);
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
          caption={`The same genes on one scale${band.turned && inverted.includes(true) ? ', with those that run upside down turned over' : ''}. The area of the band is the MSA, ${formatNumber(msa)}.`}
          draw={drawProfiles}
          data={{ columns, genes: standardised, band }}
          table={valueTable(standardised, columns)}
        />
      </div>
      <EnrichedTerms id={id}>
        {(figure, table) => (
          <>
            <div className="pair">
              <BiclusterHeatMap
                genes={standardised}
                columns={columns}
                turned={band.turned}
                associations={associations}
              />
              {figure}
            </div>
            <div className="pair">
              <GeneTable rows={rows} />
              {table}
            </div>
          </>
        )}
      </EnrichedTerms>
      <Relations associations={associations} variants={variants} />
    </>
  );
}
