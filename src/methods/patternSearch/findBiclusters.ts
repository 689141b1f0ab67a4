import { chunks, indexes } from '../../base/collections.js';
import type { Threads } from '../../base/Threads.js';
import { type Bicluster, MINIMUM_SIDE } from '../biclustering/Bicluster.js';
import type { BiclusterMeasures } from '../biclustering/measureBicluster.js';
import { measureTurned } from '../biclustering/measureTurned.js';
import type { DenseMatrix } from '../DenseMatrix.js';
import { allocateCells, type Background, completeBackground } from './Background.js';
import { collectCandidates } from './collectCandidates.js';
import { collectModules } from './collectModules.js';
import { DESCRIBE_GENES, DESCRIBE_PROGRAMME, type JudgedBicluster } from './searchKernels.js';
import type { SearchOptions } from './SearchOptions.js';
import { selectProgrammes } from './selectProgrammes.js';

const GENES_PER_BATCH = 500;
/** The progress at which each stage ends. */
const DONE = { modules: 0.3, patterns: 0.9 };

/** Another bicluster of the same programme. */
export interface Variant extends Bicluster, BiclusterMeasures {
  readonly sharedGeneCount: number;
}

/** The four measures take inverted genes turned over. */
export interface FoundBicluster extends JudgedBicluster, BiclusterMeasures {
  readonly variants: Variant[];
}

/**
 * Distinct biclusters of a genes × conditions matrix in which the genes follow one profile, each at its own level and
 * slope. Wide, noisy modules are grown by correlation, and tight patterns on few conditions by likelihood. Each in the
 * list is the one that adds most to those before it, the significant before the rest.
 */
export async function findBiclusters(matrix: DenseMatrix, options: SearchOptions): Promise<FoundBicluster[]> {
  const { threads, inverted, onProgress } = options;
  const background = await describeBackground(matrix, threads);
  if (background.genes.length < MINIMUM_SIDE || matrix.columns < MINIMUM_SIDE) return [];
  const search = { threads, background };
  const between = (start: number, end: number): SearchOptions => ({
    ...options,
    onProgress: (fraction) => onProgress?.(start + (end - start) * fraction),
  });
  const modules = await collectModules(search, between(0, DONE.modules));
  const candidates = await collectCandidates(search, between(DONE.modules, DONE.patterns));
  const patterns = await threads.map(
    DESCRIBE_PROGRAMME,
    candidates.map((candidate) => ({ background, candidate, inverted })),
  );
  const selected = await selectProgrammes(search, [...modules, ...patterns], options);
  onProgress?.(1);
  return selected.map(({ judged, variants }) => ({
    ...judged,
    ...measureTurned(matrix, judged),
    variants: variants.map(({ genes, conditions, signs, sharedGeneCount }) => ({
      genes,
      conditions,
      sharedGeneCount,
      ...measureTurned(matrix, { genes, conditions, invertedGenes: genes.filter((_, member) => signs[member] < 0) }),
    })),
  }));
}

async function describeBackground(matrix: DenseMatrix, threads: Threads): Promise<Background> {
  const cells = allocateCells(matrix);
  await threads.map(
    DESCRIBE_GENES,
    chunks(indexes(matrix.rows), GENES_PER_BATCH).map((genes) => ({ cells, genes })),
  );
  return completeBackground(cells);
}
