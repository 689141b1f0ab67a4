// The usual conditions of a result table's filter.
import type { Aspect } from '../../generated/graphql.js';
import { contains, sql, type Sql } from '../../store/pagedList.js';

type Filter<Value> = (value: Value) => Sql;

export function equals(column: Sql): Filter<boolean | string> {
  return (value) => sql`(${column}) = ${value}`;
}

export function below(column: Sql): Filter<number> {
  return (limit) => sql`${column} < ${limit}`;
}

export function atLeast(column: Sql): Filter<number> {
  return (least) => sql`${column} >= ${least}`;
}

export function atMost(column: Sql): Filter<number> {
  return (most) => sql`${column} <= ${most}`;
}

/** The `Gene` g is one of these, by its symbol in any letter case or its accession; or else one of a row's labels is. */
export function amongGenes(labels?: Sql): Filter<string[]> {
  return (names) =>
    sql`lower(g.symbol) = ANY(${names.map((name) => name.toLowerCase())}) OR g.accession = ANY(${names})
        OR ${labels ? sql`${labels} && ${names}::text[]` : sql`FALSE`}`;
}

/** On the `Term` term. */
export const TERM_FILTERS = {
  aspect: (aspect: Aspect) => sql`term.aspect::text = ${aspect}`,
  terms: (accessions: string[]) => sql`term.accession = ANY(${accessions})`,
  search: (text: string) => contains(sql`term.accession || ' ' || term.name`, text),
};

/** On the `CollectionSet` s, with its `Collection` c. */
export const SET_FILTERS = {
  collection: equals(sql`c.name`),
  search: (text: string) => contains(sql`s.name`, text),
};

// Joins from a row t.
export const WITH_TERM = sql`LEFT JOIN "Term" term ON term.id = t."termId"`;
export const WITH_SET = sql`JOIN "CollectionSet" s ON s.id = t."setId" JOIN "Collection" c ON c.id = s."collectionId"`;
export const WITH_ROW = sql`LEFT JOIN "ResultRow" r ON r."runId" = t."runId" AND r.position = t.position LEFT JOIN "Gene" g ON g.id = r."geneId"`;
