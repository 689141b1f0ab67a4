import type { RunFilter } from '../generated/graphql.js';
import { type Import, Prisma, type Run, type Task } from '../generated/prisma/client.js';
import { type PagedList, type Sql, sql, when } from '../store/pagedList.js';
import { knownOutdated } from './outdatedRuns.js';

/** `outdated` is null until the run has been judged. */
export type StoredRun = Task & Run & { outdated: boolean | null };
export type StoredImport = Task & { importKind: Import['kind']; name: string };

const NEWEST_FIRST = { position: sql`t.id`, order: { descending: true } };

/**
 * A condition on the dataset or annotation set that the run r reads. A run of several names none itself, and then any
 * of its stages may meet the condition.
 */
function reads(column: 'datasetId' | 'annotationSetId', condition: (reader: Sql) => Sql): Sql {
  return sql`CASE WHEN r.${Prisma.raw(`"${column}"`)} IS NOT NULL THEN ${condition(sql`r`)}
                  ELSE EXISTS (SELECT FROM "RunStage" link JOIN "Run" stage ON stage.id = link."stageId"
                               WHERE link."runId" = r.id AND ${condition(sql`stage`)}) END`;
}

export const readsDataset = (ids: Sql): Sql => reads('datasetId', (run) => sql`${run}."datasetId" IN (${ids})`);

/** Runs. `methodVersions` are the present ones, by analysis name. A filter on `outdated` needs every run judged. */
export function runList(methodVersions: Record<string, number>, filter: RunFilter = {}): PagedList<StoredRun> {
  const outdated = knownOutdated(methodVersions);
  return {
    select: sql`t.*, r.*, ${outdated} AS outdated`,
    from: sql`"Task" t JOIN "Run" r USING (id)`,
    where: [
      when(filter.analysis, (names) => sql`r.analysis = ANY(${names})`),
      when(filter.status, (states) => sql`t.status::text = ANY(${states})`),
      when(filter.dataset, (name) => readsDataset(sql`SELECT id FROM "Dataset" WHERE name = ${name}`)),
      when(filter.study, (name) =>
        readsDataset(sql`SELECT d.id FROM "Dataset" d JOIN "Study" s ON s.id = d."studyId" WHERE s.name = ${name}`),
      ),
      when(filter.annotations, (name) =>
        reads(
          'annotationSetId',
          (run) => sql`${run}."annotationSetId" = (SELECT id FROM "AnnotationSet" WHERE name = ${name})`,
        ),
      ),
      when(filter.starred, (wanted) => sql`r.starred = ${wanted}`),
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
