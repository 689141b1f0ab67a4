import { sum } from '../../base/collections.js';
import type { EnrichmentSettings } from '../../generated/graphql.js';
import { type ChosenGenes, selectGenes } from '../../methods/enrichment/selectGenes.js';
import type { TestedGenes } from '../../methods/enrichment/testTerms.js';
import { rankGenes } from '../../methods/statistics/rankGenes.js';

/** The genes to test terms on. Without ranks there is only Fisher's test. */
export type SelectedGenes = ChosenGenes & TestedGenes;

export interface ScoredGene {
  log10P: number;
  adjusted: number;
  log2FoldChange: number | null;
  standardError: number | null;
  /** Within groups; a test made elsewhere has none. */
  deviation: number | null;
  mean: number | null;
}

/** The best measure of precision that every gene has. */
export function precisionMeasure(genes: readonly ScoredGene[]): 'standardError' | 'deviation' | 'mean' | undefined {
  return (['standardError', 'deviation', 'mean'] as const).find((field) => genes.every((gene) => gene[field] !== null));
}

/** A gene that changes the wrong way is never selected, and ranks the lower the clearer its change. */
export function selectByScore(genes: readonly ScoredGene[], settings: EnrichmentSettings): SelectedGenes {
  const wanted = { ANY: 0, UP: 1, DOWN: -1 }[settings.regulation];
  const agrees = genes.map(({ log2FoldChange }) => wanted === 0 || Math.sign(log2FoldChange ?? 0) === wanted);
  const ranks = rankGenes(
    genes.map(({ log10P }, gene) => (agrees[gene] ? log10P : Math.min(-log10P, Number.MAX_VALUE))),
  );
  const adjusted = genes.map((scored, gene) => (agrees[gene] ? scored.adjusted : 1));
  const measure = settings.matchGenes && precisionMeasure(genes);
  const precision = measure ? genes.map((gene) => gene[measure]!) : null;
  return { ranks, precision, ...selectGenes({ ranks, adjusted }, settings) };
}

export function selectListed(geneCount: number, listed: Iterable<number>): SelectedGenes {
  const selected = new Uint8Array(geneCount);
  for (const gene of listed) selected[gene] = 1;
  return { selected, ranks: null, significantCount: sum(selected), selectedCount: sum(selected), capped: false };
}
