/**
 * log10 p against the hypothesis that at most one study has an effect: Simes's test of all studies but the strongest
 * (Benjamini and Heller 2008). A study of several contrasts enters by the Bonferroni bound of its smallest p. Null for
 * a single study.
 */
export function partialConjunction(log10PByStudy: readonly (readonly number[])[]): number | null {
  const others = log10PByStudy
    .map((log10P) => Math.min(...log10P) + Math.log10(log10P.length))
    .sort((first, second) => first - second)
    .slice(1);
  if (others.length === 0) return null;
  return Math.min(0, ...others.map((log10P, index) => log10P + Math.log10(others.length / (index + 1))));
}
