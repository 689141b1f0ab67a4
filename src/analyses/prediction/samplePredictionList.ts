import type { CarriedForestPredictionsArgs } from '../../generated/graphql.js';
import type { SamplePrediction } from '../../generated/prisma/client.js';
import { type PagedList, sql, when } from '../../store/pagedList.js';

/** Its owner is the run. */
export function samplePredictionList({
  correct,
}: Pick<CarriedForestPredictionsArgs, 'correct'>): PagedList<SamplePrediction> {
  return {
    select: sql`p.*`,
    from: sql`"SamplePrediction" p`,
    where: [sql`p."runId" = owner.a`, when(correct, (wanted) => sql`(p.actual = p.predicted) = ${wanted}`)],
    position: sql`p.position`,
  };
}
