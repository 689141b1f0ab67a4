import { indexes } from '../../base/collections.js';
import { benjaminiHochberg } from '../statistics/benjaminiHochberg.js';
import type { Combination } from './combineFindings.js';

/**
 * The combinations of a stricter test, whose replications are corrected only over those that a first test found. The
 * largest p of several studies is cautious already; corrected over all terms too, the stricter test would leave nothing
 * even between T and B cells.
 */
export function confirmReplications(
  first: readonly Combination[],
  stricter: readonly Combination[],
  threshold: number,
): Combination[] {
  const found = indexes(first.length).filter((index) => (first[index].replication?.adjusted ?? 1) < threshold);
  const log10Q = benjaminiHochberg(found.map((index) => stricter[index].replication!.log10P));
  const confirmations = new Map(found.map((index, place) => [index, log10Q[place]]));
  return stricter.map(({ combined, replication, pooled, leaveOneOut }, index) => ({
    combined,
    pooled,
    leaveOneOut,
    replication: replication && {
      ...replication,
      adjusted: Math.max(first[index].replication!.adjusted, 10 ** (confirmations.get(index) ?? replication.log10P)),
    },
  }));
}
