export interface ChosenGenes {
  /** 1 for each selected gene. */
  selected: Uint8Array;
  /** The genes below the threshold, before the cap. */
  significantCount: number;
  selectedCount: number;
  /** Whether the cap left out a significant gene. */
  capped: boolean;
}

/**
 * The genes with q below `geneThreshold` that are among the strongest ⌊`maxSelectedFraction` × tested⌋. Genes tied at
 * the cut stay. `ranks` are those of `rankGenes`; `adjusted` is q itself, not its logarithm.
 */
export function selectGenes(
  genes: { ranks: Int32Array; adjusted: ArrayLike<number> },
  options: { geneThreshold: number; maxSelectedFraction: number },
): ChosenGenes {
  const { ranks, adjusted } = genes;
  // In floating point, 0.29 × 100 falls just short of 29.
  const cap = Math.floor(options.maxSelectedFraction * ranks.length + 1e-9);
  const selected = new Uint8Array(ranks.length);
  let significantCount = 0;
  let selectedCount = 0;
  for (let gene = 0; gene < ranks.length; gene++) {
    if (adjusted[gene] < options.geneThreshold) {
      significantCount++;
      selected[gene] = ranks[gene] < cap ? 1 : 0;
      selectedCount += selected[gene];
    }
  }
  return { selected, significantCount, selectedCount, capped: selectedCount < significantCount };
}
