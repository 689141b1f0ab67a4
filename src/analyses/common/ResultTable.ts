// A table of results is described once. Its pages in the API, its look-ups across runs and its file follow from that.
import type { Columns } from '../../downloads/columns.js';
import { type Download, tableDownload } from '../../downloads/Download.js';
import type { RowSource } from '../../downloads/readInParts.js';
import { storedTable } from '../../downloads/storedTable.js';
import { type Cell, tableOf } from '../../formats/write/Table.js';
import type { Direction } from '../../generated/graphql.js';
import { Prisma, type Run } from '../../generated/prisma/client.js';
import type { Connection, Context } from '../../resolving/Context.js';
import type { RowOf } from '../../store/columnsOf.js';
import {
  byNumber,
  byText,
  type ListOrder,
  type PagedList,
  type Paging,
  sql,
  type Sql,
  when,
} from '../../store/pagedList.js';
import { loadSummary } from './summaries.js';

interface ListArguments extends Paging {
  filter?: object;
  orderBy?: string | null;
  direction?: Direction;
}

/** A list takes its conditions in `filter`, or as arguments of their own. */
type FilterOf<Args> = Args extends { filter: infer Filter } ? Filter : Omit<Args, keyof ListArguments>;
/** A number to sort by, text, or null for the order in which the rows are stored. */
export type Order = Sql | { text: Sql } | null;
export type Filters<Filter> = { [Name in keyof Filter]-?: (value: NonNullable<Filter[Name]>) => Sql };

/** Its SQL knows the model's rows as `t`. `Args` are those of its field in the API, and `Row` is what a page holds. */
export interface ResultTable<Model extends Prisma.ModelName, Args extends ListArguments, Row = RowOf<Model>> {
  model: Model;
  /** The model's columns, by default. */
  select?: Sql;
  joins?: Sql;
  /** Which of the model's rows it has; all, by default. */
  where?: Sql;
  /** The column that holds the position of a row's parent, if that is not the run itself. */
  parent?: Sql;
  /** Unique under a parent; the column `position`, by default. */
  position?: Sql;
  filters: Filters<FilterOf<Args>>;
  orders?: Record<NonNullable<Args['orderBy']>, Order>;
  file: {
    name: string;
    title: string;
    /** The summary is the run's. */
    columns: (summary: never, run: Run) => (Columns | Columns[])[];
  } & Partial<Pick<RowSource, 'position' | 'thenBy' | 'listLength'>>;
  /** Carries the type only. */
  row?: Row;
}

/** A table that is only ever a file. */
export type FileTable<Row = unknown> = Omit<ResultTable<Prisma.ModelName, ListArguments, Row>, 'filters' | 'orders'>;
type AnyTable<Row = unknown> = FileTable<Row> & { filters: object; orders?: Partial<Record<string, Order>> };

function rowsOf<Row>({ model, select, joins, position }: FileTable<Row>): Omit<PagedList<Row>, 'where'> {
  return {
    select: select ?? sql`t.*`,
    from: sql`"${Prisma.raw(model)}" t ${joins ?? Prisma.empty}`,
    position: position ?? sql`t.position`,
  };
}

function conditionsOf({ filters, where }: AnyTable, args: object): (Sql | null | undefined)[] {
  const values = ('filter' in args ? args.filter : args) as Record<string, never>;
  return [where, ...Object.entries(filters as Filters<typeof values>).map(([name, test]) => when(values[name], test))];
}

function orderOf({ orders }: AnyTable, { orderBy, direction = 'ASC' }: ListArguments): ListOrder {
  const order = orders?.[orderBy ?? ''];
  return order && !(order instanceof Prisma.Sql) ? byText(order.text, direction) : byNumber(order, direction);
}

type ListField<Parent, Row> = (parent: Parent, args: ListArguments, context: Context) => Connection<Row>;

/** The resolver of a table's pages, under a run's result or under a row of it. */
export function pagesOf<Row>(
  table: AnyTable<Row>,
  fixed?: Pick<ListArguments, 'direction'>,
): ListField<{ runId: number; position?: number }, Row> {
  return ({ runId, position = 0 }, args, context) => {
    const where = [
      sql`t."runId" = owner."runId"`,
      table.parent && sql`${table.parent} = owner.position`,
      ...conditionsOf(table, args),
    ];
    const list = { ...rowsOf(table), where, order: orderOf(table, { ...args, ...fixed }) };
    return context.connection(list, { runId, position }, args);
  };
}

/** The row at a position in a run. */
export async function rowAt<Row>(
  table: AnyTable<Row>,
  context: Context,
  runId: number,
  position: number,
): Promise<Row> {
  const where = [sql`t."runId" = owner."runId" AND t.position = owner.position`];
  return (await context.whole({ ...rowsOf(table), where }, { runId, position }))[0];
}

/** The same gene, or term, as the owner under any release. */
export const SAME_GENE_IDS = sql`ARRAY(SELECT same.id FROM "Gene" g JOIN "Gene" same USING (accession, namespace, taxon) WHERE g.id = owner.id)`;
export const SAME_GENE = sql`ANY(${SAME_GENE_IDS})`;
export const SAME_TERM = sql`ANY(ARRAY(SELECT same.id FROM "Term" term JOIN "Term" same USING (accession) WHERE term.id = owner.id))`;

/** A table's rows that meet a condition, looked up for each row before it. As a join, the planner may read them all. */
export function lookedUp(model: Prisma.ModelName, condition: Sql): Sql {
  return sql`CROSS JOIN LATERAL (SELECT * FROM "${Prisma.raw(model)}" WHERE ${condition} OFFSET 0) t`;
}

/** The resolver of a gene's or a term's rows in all runs, the newest first. `reach` is the way from it to them. */
export function acrossRuns<Row>(
  table: AnyTable<Row>,
  { where, ...reach }: { where: Sql; from?: Sql; position?: Sql },
): ListField<{ id: number }, Row> {
  return ({ id }, args, context) => {
    const conditions = [where, ...conditionsOf({ ...table, where: undefined }, args)];
    const list = { ...rowsOf({ ...table, joins: undefined }), ...reach, where: conditions };
    return context.connection({ ...list, order: byNumber(sql`t."runId"`, 'DESC') }, { id }, args);
  };
}

/** All of a run's rows, or those that meet a condition. */
export function sourceOf(table: FileTable, runId: number, condition?: Sql): RowSource {
  const { from, position } = rowsOf(table);
  const { thenBy, listLength, position: first = position } = table.file;
  const where = [sql`t."runId" = ${runId}`, table.where, condition].filter((part) => part !== undefined);
  return { from, where: Prisma.join(where, ' AND '), position: first, thenBy, listLength };
}

export function fileOf(table: FileTable, run: Run): Download {
  const { name, title, columns } = table.file;
  return tableDownload(name, title, async (store) =>
    storedTable(store, sourceOf(table, run.id), columns(await loadSummary<never>(store.db, run.id), run)),
  );
}

/** A file of the few rows that a run's summary holds. */
export function summaryFile<Summary>(
  { id }: Run,
  { name, title, columns }: { name: string; title: string; columns: string[] | ((summary: Summary) => string[]) },
  rowsOf: (summary: Summary) => Cell[][],
): Download {
  return tableDownload(name, title, async ({ db }) => {
    const summary = await loadSummary<Summary>(db, id);
    return tableOf(Array.isArray(columns) ? columns : columns(summary), rowsOf(summary));
  });
}
