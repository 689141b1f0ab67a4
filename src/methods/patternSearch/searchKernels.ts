// What threads do for a pattern search.
import type { Threads } from '../../base/Threads.js';
import type { Bicluster } from '../biclustering/Bicluster.js';
import { type Background, describeGenes } from './Background.js';
import { boundSignificance } from './boundSignificance.js';
import { climbOnce } from './climbOnce.js';
import { findPartners } from './findPartners.js';
import { describeProgramme } from './Programme.js';
import { growModule } from './growModule.js';
import { fitProfile } from './fitProfile.js';
import { namePattern, type Pattern } from './namePattern.js';
import { seedFromPairs } from './seedFromConditions.js';
import { seedFromGene } from './seedFromGene.js';

export interface Search {
  readonly background: Background;
  readonly threads: Threads;
}

export interface JudgedBicluster extends Bicluster {
  /** Those of `genes` that fall where the others rise. */
  readonly invertedGenes: number[];
  readonly pattern: Pattern;
  /** A bound on the chance of a bicluster as striking anywhere in the matrix, were each gene's values shuffled. */
  readonly log10P: number;
}

export function judgeBicluster(input: {
  background: Background;
  bicluster: Bicluster;
  inverted: boolean;
  seed: number;
}): JudgedBicluster {
  const { background, bicluster, inverted } = input;
  const fit = fitProfile(background, bicluster);
  return {
    genes: bicluster.genes,
    conditions: bicluster.conditions,
    ...namePattern(background, fit, inverted),
    log10P: boundSignificance(background, fit, input),
  };
}

export { climbOnce, describeGenes, describeProgramme, findPartners, growModule, seedFromGene, seedFromPairs };

export const DESCRIBE_GENES = { module: import.meta.url, compute: describeGenes };
export const SEED_FROM_PAIRS = { module: import.meta.url, compute: seedFromPairs };
export const SEED_FROM_GENE = { module: import.meta.url, compute: seedFromGene };
export const FIND_PARTNERS = { module: import.meta.url, compute: findPartners };
export const DESCRIBE_PROGRAMME = { module: import.meta.url, compute: describeProgramme };
export const GROW_MODULE = { module: import.meta.url, compute: growModule };
export const CLIMB_ONCE = { module: import.meta.url, compute: climbOnce };
export const JUDGE_BICLUSTER = { module: import.meta.url, compute: judgeBicluster };
