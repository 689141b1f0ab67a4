import { type Bicluster, MINIMUM_SIDE } from '../biclustering/Bicluster.js';
import { type BiclusterMeasures, measureBicluster } from '../biclustering/measureBicluster.js';
import type { DenseMatrix } from '../DenseMatrix.js';
import { Background } from './Background.js';
import { boundSignificance } from './boundSignificance.js';
import { collectCandidates } from './collectCandidates.js';
import { fitProfile } from './fitProfile.js';
import { liesIn } from './liesIn.js';
import { namePattern, type Pattern } from './namePattern.js';
import { meritOf } from './refineSeed.js';

const SIGNIFICANT_LOG10_P = Math.log10(0.05);

export interface FoundBicluster extends Bicluster, BiclusterMeasures {
  /** Those of `genes` that fall where the others rise. The four measures take them as they are, not mirrored. */
  readonly invertedGenes: number[];
  readonly pattern: Pattern;
  /** A bound on the chance of a bicluster as striking anywhere in the matrix, were each gene's values shuffled. */
  readonly log10P: number;
}

export interface SearchOptions {
  /** The most biclusters to return. */
  readonly count: number;
  readonly seed: number;
  /** Whether a bicluster may hold genes that mirror its pattern. */
  readonly inverted: boolean;
  readonly onProgress?: (fraction: number) => void;
}

/**
 * Biclusters of a genes × conditions matrix in which the genes follow one profile, each at its own level and slope;
 * smallest p first. Seeds from pairs of conditions and from single genes are refined by likelihood, and the distinct
 * results with most merit are kept, the significant before the rest.
 */
export function findBiclusters(matrix: DenseMatrix, options: SearchOptions): FoundBicluster[] {
  const background = new Background(matrix);
  const isSearchable = background.genes.length >= MINIMUM_SIDE && matrix.columns >= MINIMUM_SIDE;
  const candidates = isSearchable ? collectCandidates(background, options) : [];

  const kept: FoundBicluster[] = [];
  const insignificant: FoundBicluster[] = [];
  const isWanted = (bicluster: Bicluster): boolean =>
    kept.length < options.count && !kept.some((other) => liesIn(bicluster, other) || liesIn(other, bicluster));
  for (const candidate of candidates.sort((first, second) => meritOf(second) - meritOf(first))) {
    if (!isWanted(candidate)) continue;
    const found = describe(background, candidate, options);
    (found.log10P < SIGNIFICANT_LOG10_P ? kept : insignificant).push(found);
  }
  for (const found of insignificant) if (isWanted(found)) kept.push(found);
  options.onProgress?.(1);
  return kept.sort((first, second) => first.log10P - second.log10P);
}

function describe(background: Background, bicluster: Bicluster, options: SearchOptions): FoundBicluster {
  const fit = fitProfile(background, bicluster);
  return {
    genes: bicluster.genes,
    conditions: bicluster.conditions,
    ...namePattern(background, fit, options.inverted),
    log10P: boundSignificance(background, fit, options),
    ...measureBicluster(background.matrix, bicluster),
  };
}
