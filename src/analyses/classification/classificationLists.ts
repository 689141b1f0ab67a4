import type { ClassificationPredictionsArgs, ImportanceOrder } from '../../generated/graphql.js';
import type { GeneImportance, Prediction, TermImportance } from '../../generated/prisma/client.js';
import { byNumber, type PagedList, type Sql, sql, when } from '../../store/pagedList.js';

// The owner of each list is the run and the classification's position.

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
