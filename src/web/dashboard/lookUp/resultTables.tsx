import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { runAddress } from '../addresses.js';
import type { GeneResultsQuery, NamedRunFragment } from '../generated/operations.js';
import { setAddress, setName, SUBSET_NAMES } from '../results/geneSets.js';
import { describeRun } from '../runs/describeRun.js';
import { type Column, number, qValue, type Table, tableOf, text, yesOrNo } from '../tables/columns.js';
import { TableCard } from '../tables/TableCard.js';
import { formatNumber } from '../wording.js';

/** A term's results have the same shapes as a gene's. */
type Results = NonNullable<GeneResultsQuery['gene']>;

export function runColumn<Row>(
  runOf: (row: Row) => NamedRunFragment,
  choices: (row: Row) => Record<string, string | undefined> = () => ({}),
): Column<Row> {
  const name = (row: Row): string => describeRun(runOf(row));
  return text('Run', name, {
    width: 210,
    show: (row) => <Link to={runAddress(runOf(row).id, choices(row))}>{name(row)}</Link>,
  });
}

/** One kind of result that involves a gene or a term; nothing if there is none. */
export function ResultTable<Row>({
  title,
  totalCount,
  rows,
  columns,
}: { title: string; totalCount: number } & Table<Row>): ReactNode {
  const caption = totalCount > rows.length && `The newest ${rows.length} of ${formatNumber(totalCount)}.`;
  return totalCount > 0 && <TableCard title={title} caption={caption} rows={rows} columns={columns} visibleRows={8} />;
}

export function SetTable({ title, list }: { title: string; list: Results['geneSets'] }): ReactNode {
  return (
    <ResultTable
      title={title}
      totalCount={list.totalCount}
      {...tableOf(list.nodes, [
        text('Set', (set) => setName(set), {
          width: 200,
          show: (set) => <Link to={setAddress(set)}>{setName(set)}</Link>,
        }),
        number('Genes', (set) => set.geneCount, { width: 70 }),
        text('Found in', ({ run }) => describeRun(run), { width: 220 }),
      ])}
    />
  );
}

export function ComparisonTable({
  list,
  effect,
  choices,
}: {
  list: Results['comparisons'];
  effect: string;
  choices: Record<string, string>;
}): ReactNode {
  return (
    <ResultTable
      title="Comparisons of studies"
      totalCount={list.totalCount}
      {...tableOf(list.nodes, [
        runColumn(
          (row) => row.run,
          () => choices,
        ),
        number(effect, (row) => row.effect?.estimate),
        qValue('q', (row) => row.combined),
        yesOrNo('Replicates', (row) => row.replicated),
      ])}
    />
  );
}

export function ForestTable({ list }: { list: Results['importances'] }): ReactNode {
  return (
    <ResultTable
      title="Forests that rely on it"
      totalCount={list.totalCount}
      {...tableOf(list.nodes, [
        runColumn(
          (row) => row.classification.run,
          ({ classification: { subset } }) => (subset ? { view: 'forests', subset: subset.kind } : {}),
        ),
        text(
          'Subset',
          ({ classification: { subset, panel } }) => (panel ? 'Panel' : subset && SUBSET_NAMES[subset.kind]),
          { width: 150 },
        ),
        number('SHAP', (row) => row.shap, { hint: 'Mean absolute SHAP value, summed over classes' }),
      ])}
    />
  );
}

/** Whether no list of a gene or a term has anything. The client adds the name of their owner's type. */
export function areEmpty(lists: Record<string, { totalCount: number } | string>): boolean {
  return Object.values(lists).every((list) => typeof list === 'string' || list.totalCount === 0);
}
