import { counted, listed } from '../../base/wording.js';
import type { Dataset } from '../../generated/prisma/client.js';
import { Ledger } from './Ledger.js';
import type { MatrixPlan } from './MatrixPlan.js';
import type { ResolvedFilter, ResolvedRow } from './resolveRows.js';

/** With the notes that are known before any value is read. */
export function startLedger(
  { rowCount, sampleCount }: Dataset,
  { samples, choosingSamples }: MatrixPlan,
  { rows, filters }: { rows: readonly ResolvedRow[]; filters: readonly ResolvedFilter[] },
): Ledger {
  const repaired = rows.filter((row) => row.gene && row.repaired).map((row) => row.identifier);
  const unmatched = filters.flatMap((filter) => filter.unmatched);
  const notes = [
    repaired.length > 0 && `Dates that a spreadsheet made of symbols were repaired: ${listed(repaired)}.`,
    unmatched.length > 0 && `The dataset lacks ${counted(unmatched.length, 'requested gene')}: ${listed(unmatched)}.`,
    !!choosingSamples &&
      `Left out, since they had a part in choosing the genes: ${counted(choosingSamples, 'sample')}.`,
  ].filter((note) => note !== false);
  return new Ledger({ rowsRead: rowCount, samplesRead: sampleCount, samplesUsed: samples.length }, notes);
}
