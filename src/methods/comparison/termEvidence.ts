import { createFisherExact } from '../statistics/fisherExact.js';
import { normalScore } from './normalScore.js';
import type { Effect } from './randomEffects.js';

export interface TermCounts {
  universeSize: number;
  universeSelected: number;
  annotatedCount: number;
  selectedCount: number;
}

/**
 * The z of a term's one-sided Fisher p. A p of 1 would be −∞ and overrule every other study, so it enters as its mid-p
 * (Lancaster 1961): z is then 0 where nothing could have been seen, and the lower the more genes were expected.
 */
export function termScore(log10P: number, { universeSize, universeSelected, annotatedCount }: TermCounts): number {
  if (log10P < 0) return normalScore(log10P);
  const fewest = Math.max(0, annotatedCount + universeSelected - universeSize);
  if (fewest === Math.min(annotatedCount, universeSelected)) return 0;
  const log10More = createFisherExact(universeSize, universeSelected)(annotatedCount, fewest + 1);
  return normalScore(Math.log1p(Math.expm1(log10More * Math.LN10) / 2) / Math.LN10);
}

/**
 * The log odds ratio of selection inside and outside a term, with the variance of Woolf (1955). If a cell is zero, each
 * gets 0.5 more (Haldane 1956), but never more than its expected count: half a gene where a hundredth is expected would
 * pass for a fiftyfold enrichment. Null if the term or the selection is empty or the whole universe.
 */
export function logOddsRatio(counts: TermCounts): Effect | null {
  const { universeSize, universeSelected, annotatedCount, selectedCount } = counts;
  const [outside, unselected] = [universeSize - annotatedCount, universeSize - universeSelected];
  const expected = [
    annotatedCount * universeSelected,
    annotatedCount * unselected,
    outside * universeSelected,
    outside * unselected,
  ].map((product) => product / universeSize);
  if (expected.includes(0)) return null;
  const otherSelected = universeSelected - selectedCount;
  const seen = [selectedCount, annotatedCount - selectedCount, otherSelected, outside - otherSelected];
  const cells = seen.includes(0) ? seen.map((count, cell) => count + Math.min(0.5, expected[cell])) : seen;
  const [a, b, c, d] = cells;
  return { estimate: Math.log((a * d) / (b * c)), variance: 1 / a + 1 / b + 1 / c + 1 / d };
}
