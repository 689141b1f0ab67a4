// The columns that tables are made of. They are named as the API's fields are.
import { indexes } from '../base/collections.js';
import type { Cell } from '../formats/write/Table.js';
import { Prisma, type Run } from '../generated/prisma/client.js';
import { type Column, columnsOf, type RowOf } from '../store/columnsOf.js';
import { sql, type Sql } from '../store/pagedList.js';

/** One value from the store, and the cells that it fills. */
export interface Columns {
  names: string[];
  value: Sql;
  cells(value: never): Cell[];
}

/** A column for each expression. A list of text becomes one cell. */
export function named(values: Record<string, Sql>): Columns[] {
  const cells = (value: Cell | string[]): Cell[] => [Array.isArray(value) ? value.join('; ') : value];
  return Object.entries(values).map(([name, value]) => ({ names: [name], value, cells }));
}

/** Columns of the store, under their own names. */
export function stored(...columns: Column[]): Columns[] {
  return columns.flatMap((column) => named({ [column.name]: column }));
}

/** A column for each item of an array, which may be shorter than the names, or null. */
export function spread(names: string[], value: Sql): Columns {
  return { names, value, cells: (items: Cell[] | null) => names.map((_, index) => items?.[index] ?? null) };
}

/** A column for each key of a JSON object, which may be null. */
export function keyed(names: string[], value: Sql): Columns {
  return { names, value, cells: (object: Record<string, Cell> | null) => names.map((name) => object?.[name] ?? null) };
}

/** `median.A`, `median.B` … */
export function prefixed(prefix: string, names: readonly string[]): string[] {
  return names.map((name) => `${prefix}.${name}`);
}

/** `p` and `log10P`, or with a test's name `fisherP` and `fisherLog10P`. */
export function pValue(log10P: Sql, test?: string): Columns {
  return {
    names: test ? [`${test}P`, `${test}Log10P`] : ['p', 'log10P'],
    value: log10P,
    cells: (value: number | null) => [value === null ? null : 10 ** value, value],
  };
}

export const COMPONENTS = indexes(5).map((index) => `PC${index + 1}`);

/** What stands for the `ResultRow` r, with its `Gene` g, in a list of genes. */
export const GENE_NAME = sql`coalesce(g.symbol, r.labels[1])`;
export const WITH_GENE = sql`LEFT JOIN "Gene" g ON g.id = r."geneId"`;
/** The name of the term whose scores that row holds, if it does. */
export const SCORED_TERM_NAME = sql`CASE WHEN r."geneId" IS NULL AND starts_with(r.labels[1], 'GO:') THEN (
  SELECT scored.name FROM "Run" run JOIN "AnnotationSet" annotations ON annotations.id = run."annotationSetId"
  JOIN "Term" scored ON scored."ontologyId" = annotations."ontologyId" AND scored.accession = r.labels[1]
  WHERE run.id = r."runId") END`;
/** Of the `ResultRow` r and its `Gene` g. */
export const GENE_COLUMNS = named({
  label: sql`r.labels[1]`,
  symbol: sql`g.symbol`,
  accession: sql`g.accession`,
  geneName: sql`coalesce(g.name, ${SCORED_TERM_NAME})`,
  mergedLabels: sql`r.labels[2:]`,
});

/** Of the `Term` term. */
export const TERM_COLUMNS = named({ term: sql`term.accession`, termName: sql`term.name`, aspect: sql`term.aspect` });

/** Of the `CollectionSet` s and its `Collection` c. */
export const SET_COLUMNS = named({ collection: sql`c.name`, set: sql`s.name` });

/** The names of some of a run's rows, as an array. */
export function geneNames(runId: number, positions: Sql): Sql {
  return sql`ARRAY(
    SELECT ${GENE_NAME} FROM "ResultRow" r ${WITH_GENE}
    WHERE r."runId" = ${runId} AND r.position = ANY(${positions}) ORDER BY r.position)`;
}

/** The public id of the gene set at a position, which `genesFrom` and `/exports` take. */
export function setId(kind: string, runId: Sql | number, position: Sql): Sql {
  return sql`concat_ws('_', ${kind}::text, ${runId}::int, ${position})`;
}

/** The sample at a position in the run's dataset. */
export function sampleColumn({ datasetId }: Run, position: Sql): Columns[] {
  return named({
    sample: sql`(SELECT name FROM "Sample" WHERE "datasetId" = ${datasetId} AND position = ${position})`,
  });
}

export interface OtherTest {
  suffix: string | number;
  runId: number;
  position: Sql;
}

/** Columns of a term's test in another run, such as `adjusted.before`; missing where that run made none. */
export function otherTest(names: (keyof RowOf<'TermTest'>)[], { suffix, runId, position }: OtherTest): Columns {
  const other = columnsOf('TermTest', 'other');
  return spread(
    names.map((name) => `${name}.${suffix}`),
    sql`(SELECT json_build_array(${Prisma.join(names.map((name) => other[name]))}) FROM "TermTest" other
         WHERE other."runId" = ${runId} AND other.position = ${position})`,
  );
}

/** Of the genes whose ids an array holds, in its order. */
export function symbolsOf(geneIds: Sql): Sql {
  return sql`ARRAY(SELECT g.symbol FROM unnest(${geneIds}) WITH ORDINALITY moved(id, number) JOIN "Gene" g USING (id) ORDER BY number)`;
}
