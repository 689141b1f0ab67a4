import type { QualitySamplesArgs } from '../../generated/graphql.js';
import type { SampleQuality } from '../../generated/prisma/client.js';
import { type PagedList, sql, when } from '../../store/pagedList.js';

/** A quality check's samples. Its owner is the run. */
export function sampleQualityList({ outlier }: QualitySamplesArgs): PagedList<SampleQuality> {
  return {
    select: sql`q.*`,
    from: sql`"SampleQuality" q`,
    where: [
      sql`q."runId" = owner.a`,
      when(outlier, (wanted) => sql`(cardinality(q."outlierReasons") > 0) = ${wanted}`),
    ],
    position: sql`q.position`,
  };
}
