import type { DenseMatrix } from '../DenseMatrix.js';
import { deriveSeed, Random } from '../Random.js';
import type { Bicluster } from './Bicluster.js';
import { type EvolutionSettings, evolveBicluster } from './evolveBicluster.js';
import type { BiclusterMeasures } from './measureBicluster.js';
import { SearchSpace } from './SearchSpace.js';

export { MINIMUM_SIDE } from './Bicluster.js';

export interface SmobSettings extends EvolutionSettings {
  /** The number of biclusters to find. */
  readonly count: number;
}

/** The settings of section IV of the paper. */
export const PUBLISHED_SMOB: SmobSettings = {
  count: 100,
  populationSize: 200,
  generations: 100,
  crossoverRate: 0.85,
  mutationRate: 0.2,
};

/**
 * Sequential multi-objective biclustering (Giráldez et al. 2007): one evolutionary search for each bicluster, steered
 * away from the cells of those before it. It stops early when a search finds no new bicluster to start from.
 */
export function smob(
  matrix: DenseMatrix,
  options: SmobSettings & { seed: number; onProgress?: (fraction: number) => void },
): (Bicluster & BiclusterMeasures)[] {
  const space = new SearchSpace(matrix);
  for (let search = 0; search < options.count; search++) {
    const fittest = evolveBicluster(space, options, new Random(deriveSeed(options.seed, 'search', search)));
    if (!fittest) break;
    space.take(fittest);
    options.onProgress?.((search + 1) / options.count);
  }
  return space.taken.map(({ genes, conditions, measures }) => ({ genes, conditions, ...measures }));
}
