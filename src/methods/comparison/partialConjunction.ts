/**
 * log10 p against the hypothesis that at most one study has an effect: Simes's test of all studies but the strongest
 * (Benjamini and Heller 2008). Null for a single study.
 */
export function partialConjunction(log10P: readonly number[]): number | null {
  if (log10P.length < 2) return null;
  const sorted = log10P.length === 2 ? [Math.min(...log10P), Math.max(...log10P)] : new Float64Array(log10P).sort();
  let least = 0;
  for (let rank = 1; rank < sorted.length; rank++) {
    if (sorted[rank] < least) least = Math.min(least, sorted[rank] + Math.log10((sorted.length - 1) / rank));
  }
  return least;
}
