// From a gene or a term to the results that involve it, under any release. The owner of each list is its id.
import type { TermTestsArgs } from '../../generated/graphql.js';
import type {
  Bicluster,
  GeneClass,
  GeneComparison,
  GeneTest,
  ResultRow,
  Subclass,
  TermComparison,
} from '../../generated/prisma/client.js';
import { byNumber, type PagedList, type Sql, sql, when } from '../../store/pagedList.js';
import { type ListedTermTest, TERM_TEST_COLUMNS } from '../enrichment/termTestList.js';
import type { PublicGeneSet } from './geneSets.js';

export const SAME_GENE = sql`ANY(ARRAY(SELECT same.id FROM "Gene" g JOIN "Gene" same USING (accession, namespace, taxon) WHERE g.id = owner.a))`;
export const SAME_TERM = sql`ANY(ARRAY(SELECT same.id FROM "Term" term JOIN "Term" same USING (accession) WHERE term.id = owner.a))`;

function newestFirst(runId: Sql, position: Sql): Pick<PagedList<unknown>, 'order' | 'position'> {
  return { order: byNumber(runId, 'DESC'), position };
}

/** A table's rows that meet a condition, looked up for each row before it. As a join, the planner may read them all. */
function lookedUp(table: Sql, condition: Sql): Sql {
  return sql`CROSS JOIN LATERAL (SELECT * FROM ${table} WHERE ${condition} OFFSET 0)`;
}

export function testsOfGene(maxAdjusted: number | null | undefined): PagedList<GeneTest & ResultRow> {
  return {
    select: sql`t.*, r.labels, r."geneId", r."values", r.sets`,
    from: sql`"ResultRow" r ${lookedUp(sql`"GeneTest"`, sql`"runId" = r."runId" AND position = r.position`)} t`,
    where: [sql`r."geneId" = ${SAME_GENE}`, when(maxAdjusted, (q) => sql`t.adjusted < ${q}`)],
    ...newestFirst(sql`r."runId"`, sql`r.position`),
  };
}

export const setsOfGene: PagedList<Pick<PublicGeneSet, 'type' | 'runId' | 'position'>> = {
  select: sql`s.*`,
  from: sql`(
    SELECT DISTINCT r."runId", own.position,
           CASE WHEN run.analysis = 'BICLUSTERING' THEN 'Bicluster'
                WHEN run.analysis = 'GENE_SELECTION' THEN 'GeneSubset'
                ELSE (SELECT 'Subclass' FROM "Subclass" WHERE "runId" = r."runId" AND position = own.position)
           END AS type
    FROM "ResultRow" r
    CROSS JOIN unnest(r.sets) own(position)
    JOIN "Run" run ON run.id = r."runId"
    WHERE r."geneId" = ${SAME_GENE}) s`,
  where: [sql`s.type IS NOT NULL`],
  ...newestFirst(sql`s."runId"`, sql`s.position`),
};

export function testsOfTerm({ retained, analysis }: TermTestsArgs): PagedList<ListedTermTest> {
  return {
    select: TERM_TEST_COLUMNS,
    from: sql`"TermTest" t`,
    where: [
      sql`t."termId" = ${SAME_TERM}`,
      when(retained, (wanted) => sql`t.retained = ${wanted}`),
      when(analysis, (name) => sql`(SELECT analysis FROM "Run" WHERE id = t."runId") = ${name}`),
    ],
    ...newestFirst(sql`t."runId"`, sql`t.position`),
  };
}

export const classesOfTerm: PagedList<GeneClass> = {
  select: sql`c.*`,
  from: sql`"GeneClass" c`,
  where: [sql`c."termId" = ${SAME_TERM}`],
  ...newestFirst(sql`c."runId"`, sql`c.position`),
};

export const subclassesOfTerm: PagedList<Subclass> = {
  select: sql`s.*`,
  from: sql`"GeneClass" c ${lookedUp(sql`"Subclass"`, sql`"runId" = c."runId" AND "classPosition" = c.position`)} s`,
  where: [sql`c."termId" = ${SAME_TERM}`],
  ...newestFirst(sql`s."runId"`, sql`s.position`),
};

export const biclustersOfTerm: PagedList<Bicluster> = {
  select: sql`b.*`,
  from: sql`"TermTest" t ${lookedUp(sql`"Bicluster"`, sql`"runId" = t."runId" AND position = t."geneSet"`)} b`,
  where: [sql`t."termId" = ${SAME_TERM} AND t.retained`],
  ...newestFirst(sql`b."runId"`, sql`b.position`),
};

function comparisonsOf<Node>(table: Sql, condition: Sql, replicated: boolean | null | undefined): PagedList<Node> {
  return {
    select: sql`c.*`,
    from: sql`${table} c`,
    where: [condition, when(replicated, (wanted) => sql`c.replicated = ${wanted}`)],
    ...newestFirst(sql`c."runId"`, sql`c.position`),
  };
}

export function comparisonsOfGene(replicated: boolean | null | undefined): PagedList<GeneComparison> {
  return comparisonsOf(sql`"GeneComparison"`, sql`c."geneId" = ${SAME_GENE}`, replicated);
}

export function comparisonsOfTerm(replicated: boolean | null | undefined): PagedList<TermComparison> {
  return comparisonsOf(sql`"TermComparison"`, sql`c."termId" = ${SAME_TERM}`, replicated);
}
