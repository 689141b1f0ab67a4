import type { RunFilter } from '../generated/graphql.js';
import type { Import, Run, Task } from '../generated/prisma/client.js';
import { type PagedList, sql, when } from '../store/pagedList.js';

export type StoredRun = Task & Run & { outdated: boolean };
export type StoredImport = Task & { importKind: Import['kind']; name: string };

const NEWEST_FIRST = { position: sql`t.id`, order: { descending: true } };

/** Runs. `methodVersions` are the present ones, by analysis name. */
export function runList(methodVersions: Record<string, number>, filter: RunFilter = {}): PagedList<StoredRun> {
  const outdated = sql`(
    NOT r."methodVersions" <@ ${JSON.stringify(methodVersions)}::jsonb
    OR EXISTS (SELECT FROM jsonb_each_text(r."attributeDigests") used
               WHERE NOT EXISTS (SELECT FROM "Attribute" a
                                 WHERE a."datasetId" = r."datasetId" AND a.name = used.key AND a.digest = used.value)))`;
  return {
    select: sql`t.*, r.key, r.analysis, r."methodVersions", r."datasetId", r."annotationSetId", r."collectionIds", r."attributeDigests",
                ${outdated} AS outdated`,
    from: sql`"Task" t JOIN "Run" r USING (id)`,
    where: [
      when(filter.analysis, (names) => sql`r.analysis = ANY(${names})`),
      when(filter.status, (states) => sql`t.status::text = ANY(${states})`),
      when(filter.dataset, (name) => sql`r."datasetId" = (SELECT id FROM "Dataset" WHERE name = ${name})`),
      when(
        filter.study,
        (name) =>
          sql`r."datasetId" IN (SELECT d.id FROM "Dataset" d JOIN "Study" s ON s.id = d."studyId" WHERE s.name = ${name})`,
      ),
      when(
        filter.annotations,
        (name) => sql`r."annotationSetId" = (SELECT id FROM "AnnotationSet" WHERE name = ${name})`,
      ),
      when(filter.outdated, (wanted) => sql`${outdated} = ${wanted}`),
    ],
    ...NEWEST_FIRST,
  };
}

export const importList: PagedList<StoredImport> = {
  select: sql`t.*, i.kind AS "importKind", i.name`,
  from: sql`"Task" t JOIN "Import" i USING (id)`,
  where: [],
  ...NEWEST_FIRST,
};
