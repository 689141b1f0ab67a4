import type { ClassificationPredictionsArgs, ImportanceOrder } from '../../generated/graphql.js';
import type { GeneImportance, Prediction, TermImportance } from '../../generated/prisma/client.js';
import { byNumber, type PagedList, type Sql, sql, when } from '../../store/pagedList.js';
import { SAME_GENE, SAME_TERM } from '../common/resultLookUps.js';

// Unless it says otherwise, the owner of each list is the run and the classification's position.

export function predictionList({ correct }: ClassificationPredictionsArgs): PagedList<Prediction> {
  return {
    select: sql`p.*`,
    from: sql`"Prediction" p`,
    where: [
      sql`p."runId" = owner.a AND p.classification = owner.b`,
      when(correct, (wanted) => sql`(p.actual = p.predicted) = ${wanted}`),
    ],
    position: sql`p.position`,
  };
}

const MEASURES: Record<ImportanceOrder, Sql> = { SHAP: sql`i.shap`, IMPURITY: sql`i.impurity` };
const OF_CLASSIFICATION = sql`i."runId" = owner.a AND i.classification = owner.b`;

export function geneImportanceList(orderBy: ImportanceOrder): PagedList<GeneImportance> {
  return {
    select: sql`i.*`,
    from: sql`"GeneImportance" i`,
    where: [OF_CLASSIFICATION],
    position: sql`i.position`,
    order: byNumber(MEASURES[orderBy], 'DESC'),
  };
}

export function termImportanceList(orderBy: ImportanceOrder, maxAnnotated?: number | null): PagedList<TermImportance> {
  return {
    select: sql`i.*`,
    from: sql`"TermImportance" i`,
    where: [OF_CLASSIFICATION, when(maxAnnotated, (most) => sql`i."annotatedCount" <= ${most}`)],
    position: sql`i."termId"`,
    order: byNumber(MEASURES[orderBy], 'DESC'),
  };
}

/** Across releases. Its owner is a gene's id. */
export const importancesOfGene: PagedList<GeneImportance> = {
  select: sql`i.*`,
  from: sql`"ResultRow" r
            JOIN "Classification" c ON c."runId" = r."runId"
            JOIN "GeneImportance" i ON (i."runId", i.classification, i.position) = (c."runId", c.position, r.position)`,
  where: [sql`r."geneId" = ${SAME_GENE}`],
  position: sql`i.classification`,
  order: byNumber(sql`i."runId"`, 'DESC'),
};

/** Across releases. Its owner is a term's id. */
export const importancesOfTerm: PagedList<TermImportance> = {
  select: sql`i.*`,
  from: sql`"TermImportance" i`,
  where: [sql`i."termId" = ${SAME_TERM}`],
  position: sql`i.classification`,
  order: byNumber(sql`i."runId"`, 'DESC'),
};
