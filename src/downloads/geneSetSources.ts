import { sql, type Sql } from '../store/pagedList.js';
import { WITH_GENE } from './columns.js';
import type { RowSource } from './readInParts.js';

/** A run's gene sets, as the `GeneSet` s, that the join keeps. */
export function setsOf(runId: number, join: Sql): RowSource {
  return {
    from: sql`"GeneSet" s ${join}`,
    where: sql`s."runId" = ${runId}`,
    position: sql`s.position`,
    listLength: sql`cardinality(s.rows)`,
  };
}

/** A row for each gene of those sets: the `ResultRow` r with its `Gene` g, which is the `member.number`-th. */
export function membersOf(runId: number, join: Sql): RowSource {
  return {
    from: sql`"GeneSet" s ${join}
      CROSS JOIN unnest(s.rows) WITH ORDINALITY member(position, number)
      LEFT JOIN "ResultRow" r ON r."runId" = s."runId" AND r.position = member.position ${WITH_GENE}`,
    where: sql`s."runId" = ${runId}`,
    position: sql`s.position`,
    thenBy: sql`member.number`,
  };
}

/** The same for the set at one position. */
export function onlyAt(source: RowSource, position: number): RowSource {
  return { ...source, where: sql`${source.where} AND ${source.position} = ${position}` };
}

/** All of a run's rows: the `ResultRow` r with its `Gene` g. */
export function rowsOfRun(runId: number): RowSource {
  return { from: sql`"ResultRow" r ${WITH_GENE}`, where: sql`r."runId" = ${runId}`, position: sql`r.position` };
}
