import type { Dataset, DatasetRow, ExclusionReason, Sample } from '../generated/prisma/client.js';
import { byText, contains, type PagedList, sql, when } from '../store/pagedList.js';

/** These datasets by name, or the one of them with this name. It has no owner. */
export function datasetList(ids: number[], name: string | null | undefined): PagedList<Dataset> {
  return {
    select: sql`d.*`,
    from: sql`"Dataset" d`,
    where: [sql`d.id = ANY(${ids}::int[])`, when(name, (wanted) => sql`d.name = ${wanted}`)],
    position: sql`d.id`,
    order: byText(sql`d.name`, 'ASC'),
  };
}

/** A dataset's samples. Its owner is the dataset. */
export function sampleList(search: string | null | undefined): PagedList<Sample> {
  return {
    select: sql`s.*`,
    from: sql`"Sample" s`,
    where: [sql`s."datasetId" = owner.id`, when(search, (text) => contains(sql`s.name`, text))],
    position: sql`s.position`,
  };
}

/** A dataset's rows, or those that a run left out for a reason. Its owner is the dataset, and then the run. */
export function rowList(search: string | null | undefined, excludedFor?: ExclusionReason): PagedList<DatasetRow> {
  return {
    select: sql`r.*`,
    from: sql`"DatasetRow" r`,
    where: [
      sql`r."datasetId" = owner.id`,
      when(search, (text) => contains(sql`array_to_string(r.label || r.identifiers, ' ')`, text)),
      when(
        excludedFor,
        (reason) =>
          sql`r.position IN (SELECT unnest(e.rows) FROM "RowExclusion" e WHERE e."runId" = owner."runId" AND e.reason::text = ${reason})`,
      ),
    ],
    position: sql`r.position`,
  };
}
