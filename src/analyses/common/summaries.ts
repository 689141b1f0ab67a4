import type { Ledger } from '../../catalog/matrix/Ledger.js';
import { ExclusionReason } from '../../generated/prisma/client.js';
import { insertRows } from '../../store/insertRows.js';
import { type Database, fromJson, toJson } from '../../store/Store.js';

/** Where a dataset's samples and rows went. */
export interface Accounting {
  /** The run that lists the excluded rows. */
  runId: number;
  samplesRead: number;
  samplesUsed: number;
  rowsRead: number;
  exclusions: { reason: ExclusionReason; count: number }[];
  analysed: number;
  /** Of a matrix of scores: the sets that were analysed, and the positions of the others. */
  scoredSets?: number;
  setsLeftOut?: number[];
  unannotated: number | null;
  negativeValues: number;
  notes: string[];
}

/** Stores which rows were left out, and returns the counts for the run's summary. */
export async function saveLedger(
  db: Database,
  runId: number,
  { sizes, excluded, negativeValues, notes, sets }: Ledger,
  unannotated: number | null = null,
): Promise<Accounting> {
  const reasons = Object.values(ExclusionReason).filter((reason) => excluded.has(reason));
  const lists = reasons.map((reason) => ({ runId, reason, rows: excluded.get(reason)! }));
  await insertRows(db, 'RowExclusion', lists);
  const exclusions = lists.map(({ reason, rows }) => ({ reason, count: rows.length }));
  const analysed = exclusions.reduce((left, { count }) => left - count, sizes.rowsRead);
  const ofScores = sets && { scoredSets: sets.scored - sets.leftOut.length, setsLeftOut: sets.leftOut };
  return { runId, ...sizes, exclusions, analysed, ...ofScores, unannotated, negativeValues, notes };
}

export async function saveSummary<Summary extends object>(
  db: Database,
  runId: number,
  summary: Summary,
): Promise<void> {
  await insertRows(db, 'ResultSummary', [{ runId, value: toJson(summary) }]);
}

export async function loadSummary<Summary>(db: Database, runId: number): Promise<Summary> {
  return fromJson<Summary>((await db.resultSummary.findUniqueOrThrow({ where: { runId } })).value);
}
