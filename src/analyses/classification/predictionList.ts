import type { ClassificationPredictionsArgs } from '../../generated/graphql.js';
import type { Prediction } from '../../generated/prisma/client.js';
import { type PagedList, sql, when } from '../../store/pagedList.js';

/** A classification's predictions. Its owner is the run and the classification's position. */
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
