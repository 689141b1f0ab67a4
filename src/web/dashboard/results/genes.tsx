import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { formAddress } from '../addresses.js';
import { kindsOf, useAnalyses } from '../analyses/AnalysisDescription.js';
import { setOf } from '../api/resultOf.js';
import { useSession } from '../api/Session.js';
import { useWholeList } from '../api/useWholeList.js';
import { type NamedRowFragment, type SetRowFragment, SetRowsDocument } from '../generated/operations.js';
import { DialogButton } from '../parts/Dialog.js';
import { RowLink } from '../parts/links.js';
import { useRun } from '../runs/RunScope.js';
import { type Column, text } from '../tables/columns.js';
import { TableCard } from '../tables/TableCard.js';
import { rowName } from '../wording.js';

export function useSetRows(id: string): SetRowFragment[] {
  return useWholeList(SetRowsDocument, { id }, (data) => setOf(data, 'rows').rows);
}

/** A row's name, leading to its gene's page. */
function useGeneColumn<Item>(rowOf: (item: Item) => NamedRowFragment): Column<Item> {
  const { annotations } = useRun();
  return text('Gene', (item) => rowName(rowOf(item)), {
    show: (item) => <RowLink row={rowOf(item)} annotations={annotations?.name} />,
  });
}

export function GeneTable({
  title = 'Genes',
  ...table
}: {
  title?: string;
  caption?: string;
  controls?: ReactNode;
  rows: SetRowFragment[];
}): ReactNode {
  const columns: Column<SetRowFragment>[] = [useGeneColumn((row) => row)];
  if (table.rows.some(({ gene }) => gene?.name)) columns.push(text('Name', (row) => row.gene?.name, { width: 240 }));
  if (table.rows.some((row) => row.labels.some((label) => label !== rowName(row))))
    columns.push(text('Rows', (row) => row.labels.join(', ')));
  return <TableCard title={title} {...table} columns={columns} visibleRows={8} />;
}

/** Offers to carry a subclass, bicluster or subset into another analysis. The first two are `replicable`. */
export function CarryGenes({ id, replicable }: { id: string; replicable?: boolean }): ReactNode {
  const analyses = useAnalyses();
  const { dataset, annotations } = useRun();
  const next = kindsOf(analyses).filter((kind) => analyses[kind].takesGenes ?? (replicable && kind === 'REPLICATION'));
  if (!useSession().mayChange) return null;
  return (
    <DialogButton label="Analyse these genes" title="Analyse these genes" icon="play">
      {() => (
        <ul className="list">
          {next.map((analysis) => (
            <li key={analysis}>
              <div>
                <Link to={formAddress(analysis, { dataset: dataset?.name, annotations: annotations?.name, genes: id })}>
                  {analyses[analysis].name}
                </Link>
                <small>{analyses[analysis].question}</small>
              </div>
            </li>
          ))}
        </ul>
      )}
    </DialogButton>
  );
}
