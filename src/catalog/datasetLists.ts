import type { DatasetRow, ExclusionReason, Sample } from '../generated/prisma/client.js';
import { contains, type PagedList, sql, when } from '../store/pagedList.js';

/** A dataset's samples. Its owner is the dataset. */
export function sampleList(search: string | null | undefined): PagedList<Sample> {
  return {
    select: sql`s.*`,
    from: sql`"Sample" s`,
    where: [sql`s."datasetId" = owner.a`, when(search, (text) => contains(sql`s.name`, text))],
    position: sql`s.position`,
  };
}

/** A dataset's rows, or those that a run left out for a reason. Its owner is the dataset, and then the run. */
export function rowList(search: string | null | undefined, excludedFor?: ExclusionReason): PagedList<DatasetRow> {
  return {
    select: sql`r.*`,
    from: sql`"DatasetRow" r`,
    where: [
      sql`r."datasetId" = owner.a`,
      when(search, (text) => contains(sql`array_to_string(r.label || r.identifiers, ' ')`, text)),
      when(
        excludedFor,
        (reason) =>
          sql`r.position IN (SELECT unnest(e.rows) FROM "RowExclusion" e WHERE e."runId" = owner.b AND e.reason::text = ${reason})`,
      ),
    ],
    position: sql`r.position`,
  };
}
