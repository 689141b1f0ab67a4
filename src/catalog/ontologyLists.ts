import type { EvidenceFilter } from '../generated/graphql.js';
import type { Aspect, Gene, Term } from '../generated/prisma/client.js';
import { byNumber, byText, contains, type ListOrder, type PagedList, sql, type Sql, when } from '../store/pagedList.js';
import { followedRelations } from './genes/AnnotationIndex.js';
import { countedAnnotation } from './genes/evidence.js';
import { identifierKey } from './genes/resolveGenes.js';

const GENES = { select: sql`g.*`, from: sql`"Gene" g`, position: sql`g.id`, order: byText(sql`g.symbol`, 'ASC') };

interface Matching {
  condition: Sql;
  /** The closest first. */
  order: ListOrder;
}

/** The genes g, of the annotation sets that equal `sets`, with an identifier that starts with a text or a name that holds it. */
export function genesMatching(text: string, sets: Sql): Matching {
  const key = identifierKey(text);
  const exactKind = sql`(SELECT array_position(enum_range(i.kind), i.kind) FROM "GeneIdentifier" i
                         WHERE i."annotationSetId" = g."annotationSetId" AND i.key = ${key} AND i."geneId" = g.id)`;
  const closeness = sql`coalesce(${exactKind}, CASE WHEN starts_with(lower(g.symbol), ${key}) THEN 4 ELSE 5 END)`;
  const byIdentifier = sql`g.id IN (SELECT "geneId" FROM "GeneIdentifier" WHERE "annotationSetId" = ${sets} AND starts_with(key, ${key}))`;
  return {
    condition: sql`g."annotationSetId" = ${sets} AND (${byIdentifier} OR ${contains(sql`g.name`, text)})`,
    order: byText(sql`${closeness}::text || g.symbol`, 'ASC'),
  };
}

/** An annotation set's genes. Its owner is the set. */
export function geneList(search: string | null | undefined): PagedList<Gene> {
  if (!search) return { ...GENES, where: [sql`g."annotationSetId" = owner.id`] };
  const { condition, order } = genesMatching(search, sql`owner.id`);
  return { ...GENES, where: [condition], order };
}

/** The genes that analyses count for a term. Its owner is the term and an annotation set. */
export function termGeneList(options: {
  propagate: boolean;
  includeRegulates: boolean;
  evidence?: EvidenceFilter | null;
}): PagedList<Gene> {
  const relations = options.propagate ? followedRelations(options.includeRegulates) : [];
  const termsBelow = sql`
    WITH RECURSIVE below AS (
      SELECT id, aspect FROM "Term" WHERE id = owner.id
      UNION
      SELECT child.id, child.aspect
      FROM below
      JOIN "TermRelation" r ON r."parentId" = below.id AND r.relation::text = ANY(${relations})
      JOIN "Term" child ON child.id = r."childId" AND child.aspect = below.aspect)
    SELECT id FROM below`;
  return {
    ...GENES,
    where: [
      sql`g."annotationSetId" = owner."annotationSetId"`,
      sql`g.id IN (SELECT a."geneId" FROM "Annotation" a WHERE a."termId" IN (${termsBelow}) AND ${countedAnnotation(options.evidence)})`,
    ],
  };
}

/** The terms that a term's genes propagate to. Its owner is the term. */
export function ancestorList(includeRegulates: boolean): PagedList<Term> {
  const termsAbove = sql`
    WITH RECURSIVE above AS (
      SELECT id, aspect FROM "Term" WHERE id = owner.id
      UNION
      SELECT parent.id, parent.aspect
      FROM above
      JOIN "TermRelation" r ON r."childId" = above.id AND r.relation::text = ANY(${followedRelations(includeRegulates)})
      JOIN "Term" parent ON parent.id = r."parentId" AND parent.aspect = above.aspect)
    SELECT id FROM above`;
  return {
    select: sql`t.*`,
    from: sql`"Term" t`,
    where: [sql`t.id = ANY(ARRAY(${termsAbove})) AND t.id <> owner.id`],
    position: sql`t.id`,
  };
}

/** The terms t with a text in any of their names. Matches in the name come before those in a synonym. */
export function termsMatching(text: string): Matching {
  const names = sql`array_to_string(ARRAY[t.accession, t.name] || t.synonyms || t."alternativeIds", E'\\n')`;
  return {
    condition: contains(names, text),
    order: byNumber(sql`length(t.name) + CASE WHEN ${contains(sql`t.name`, text)} THEN 0 ELSE 1000 END`, 'ASC'),
  };
}

/** A release's terms; their ids rise with their accessions. Its owner is the release. */
export function termList(filter: {
  search?: string | null;
  aspect?: Aspect | null;
  includeObsolete: boolean;
}): PagedList<Term> {
  const matching = filter.search == null ? null : termsMatching(filter.search);
  return {
    select: sql`t.*`,
    from: sql`"Term" t`,
    where: [
      sql`t."ontologyId" = owner.id`,
      !filter.includeObsolete && sql`NOT t.obsolete`,
      when(filter.aspect, (aspect) => sql`t.aspect::text = ${aspect}`),
      matching?.condition,
    ],
    position: sql`t.id`,
    order: matching?.order,
  };
}
