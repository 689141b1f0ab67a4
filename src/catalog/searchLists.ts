// One text, looked for everywhere. None of these lists has an owner.
import type { Dataset, Gene, Sample, Study, Term } from '../generated/prisma/client.js';
import { byNumber, byText, contains, type PagedList, sql, type Sql } from '../store/pagedList.js';
import { genesMatching, termsMatching } from './ontologyLists.js';

export interface Search {
  text: string;
  /** Null for all. */
  annotationSet: { id: number; ontologyId: number } | null;
}

/** A gene that several annotation sets have is listed once, from the last imported in which it matches. */
export function foundGenes({ text, annotationSet }: Search): PagedList<Gene> {
  const sets = annotationSet ? sql`ARRAY[${annotationSet.id}::int]` : sql`ARRAY(SELECT id FROM "AnnotationSet")`;
  const { condition, order } = genesMatching(text, sql`ANY(${sets})`);
  return {
    select: sql`g.*`,
    from: sql`(SELECT DISTINCT ON (taxon, namespace, accession) * FROM "Gene" g
               WHERE ${condition} ORDER BY taxon, namespace, accession, "annotationSetId" DESC) g`,
    where: [],
    position: sql`g.id`,
    order,
  };
}

/** Likewise for a term of several releases. */
export function foundTerms({ text, annotationSet }: Search): PagedList<Term> {
  const releases = annotationSet ? sql`ARRAY[${annotationSet.ontologyId}::int]` : sql`ARRAY(SELECT id FROM "Ontology")`;
  const { condition, order } = termsMatching(text);
  return {
    select: sql`t.*`,
    from: sql`(SELECT DISTINCT ON (accession) * FROM "Term" t
               WHERE "ontologyId" = ANY(${releases}) AND (NOT obsolete OR accession = upper(${text})) AND ${condition}
               ORDER BY accession, "ontologyId" DESC) t`,
    where: [],
    position: sql`t.id`,
    order,
  };
}

function foundByDescription<Node>(table: Sql, text: string): PagedList<Node> {
  return {
    select: sql`named.*`,
    from: sql`${table} named`,
    where: [sql`${contains(sql`named.name`, text)} OR ${contains(sql`named.description`, text)}`],
    position: sql`named.id`,
    order: byText(sql`CASE WHEN ${contains(sql`named.name`, text)} THEN '1' ELSE '2' END || named.name`, 'ASC'),
  };
}

export function foundStudies({ text }: Search): PagedList<Study> {
  return foundByDescription(sql`"Study"`, text);
}

export function foundDatasets({ text }: Search): PagedList<Dataset> {
  return foundByDescription(sql`"Dataset"`, text);
}

export function foundSamples({ text }: Search): PagedList<Sample> {
  const byName = contains(sql`s.name`, text);
  const byValue = sql`(s."datasetId", s.position) IN (
    SELECT a."datasetId", cell.number - 1
    FROM "Attribute" a CROSS JOIN jsonb_array_elements_text(a."values") WITH ORDINALITY cell(value, number)
    WHERE a.kind <> 'NUMERIC' AND ${contains(sql`array_to_string(a.levels, E'\\n')`, text)} AND ${contains(sql`cell.value`, text)})`;
  const closeness = sql`CASE WHEN lower(s.name) = lower(${text}) THEN 0 WHEN ${byName} THEN 1 ELSE 2 END`;
  return {
    select: sql`s.*`,
    from: sql`"Sample" s`,
    where: [sql`${byName} OR ${byValue}`],
    position: sql`s.position`,
    order: byNumber(sql`${closeness} * 1e10 + s."datasetId"`, 'ASC'),
  };
}
