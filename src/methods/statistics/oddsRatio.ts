/** The 97.5% point of the standard normal distribution. */
const Z = 1.959963984540054;

export interface OddsRatio {
  estimate: number;
  lower: number;
  upper: number;
}

/**
 * The sample odds ratio of selection inside and outside a term, with the 95% interval of Woolf (1955). If a cell of
 * the table is zero, 0.5 is added to all four (Haldane 1956). Null if the term or the selection is empty or is the
 * whole universe, which leaves nothing to compare.
 */
export function oddsRatio(counts: {
  universeSize: number;
  selectedCount: number;
  termSize: number;
  termSelected: number;
}): OddsRatio | null {
  const { universeSize, selectedCount, termSize, termSelected } = counts;
  if ([termSize, selectedCount].some((size) => size === 0 || size === universeSize)) return null;

  const otherSelected = selectedCount - termSelected;
  const cells = [termSelected, termSize - termSelected, otherSelected, universeSize - termSize - otherSelected];
  const [a, b, c, d] = cells.includes(0) ? cells.map((cell) => cell + 0.5) : cells;
  const estimate = (a * d) / (b * c);
  const factor = Math.exp(Z * Math.sqrt(1 / a + 1 / b + 1 / c + 1 / d));
  return { estimate, lower: estimate / factor, upper: estimate * factor };
}
