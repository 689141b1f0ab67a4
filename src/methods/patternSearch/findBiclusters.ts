import { chunks, indexes } from '../../base/collections.js';
import type { Threads } from '../../base/Threads.js';
import { type Bicluster, MINIMUM_SIDE } from '../biclustering/Bicluster.js';
import { type BiclusterMeasures, measureBicluster } from '../biclustering/measureBicluster.js';
import type { DenseMatrix } from '../DenseMatrix.js';
import { allocateCells, type Background, completeBackground } from './Background.js';
import { collectCandidates } from './collectCandidates.js';
import { liesIn } from './liesIn.js';
import { meritOf } from './refineSeed.js';
import { DESCRIBE_GENES, JUDGE_BICLUSTER, type JudgedBicluster, type Search } from './searchKernels.js';
import type { SearchOptions } from './SearchOptions.js';

const SIGNIFICANT_LOG10_P = Math.log10(0.05);
const GENES_PER_BATCH = 500;
/** Candidates are judged so many at a time for each thread, since they take very different times. */
const JUDGED_PER_THREAD = 4;

/** The four measures take inverted genes as they are, not mirrored. */
export interface FoundBicluster extends JudgedBicluster, BiclusterMeasures {}

/**
 * Biclusters of a genes × conditions matrix in which the genes follow one profile, each at its own level and slope;
 * smallest p first. Seeds from pairs of conditions and from single genes are refined by likelihood, and the distinct
 * results with most merit are kept, the significant before the rest.
 */
export async function findBiclusters(matrix: DenseMatrix, options: SearchOptions): Promise<FoundBicluster[]> {
  const { threads } = options;
  const search = { threads, background: await describeBackground(matrix, threads) };
  const isSearchable = search.background.genes.length >= MINIMUM_SIDE && matrix.columns >= MINIMUM_SIDE;
  const candidates = isSearchable ? await collectCandidates(search, options) : [];
  candidates.sort((first, second) => meritOf(second) - meritOf(first));
  const kept = await keepDistinct(search, candidates, options);
  options.onProgress?.(1);
  return kept
    .map((found) => ({ ...found, ...measureBicluster(matrix, found) }))
    .sort((first, second) => first.log10P - second.log10P);
}

async function describeBackground(matrix: DenseMatrix, threads: Threads): Promise<Background> {
  const cells = allocateCells(matrix);
  await threads.map(
    DESCRIBE_GENES,
    chunks(indexes(matrix.rows), GENES_PER_BATCH).map((genes) => ({ cells, genes })),
  );
  return completeBackground(cells);
}

function overlaps(bicluster: Bicluster, others: readonly Bicluster[]): boolean {
  return others.some((other) => liesIn(bicluster, other) || liesIn(other, bicluster));
}

async function keepDistinct(
  { background, threads }: Search,
  candidates: readonly Bicluster[],
  { count, inverted, seed }: SearchOptions,
): Promise<JudgedBicluster[]> {
  const kept: JudgedBicluster[] = [];
  const insignificant: JudgedBicluster[] = [];
  const judged = new Map<Bicluster, JudgedBicluster>();
  const isWanted = (bicluster: Bicluster): boolean => kept.length < count && !overlaps(bicluster, kept);
  // With a candidate go the next ones that would be wanted if all were significant.
  const judgeFrom = async (first: number): Promise<void> => {
    const batch: Bicluster[] = [];
    const size = Math.min(JUDGED_PER_THREAD * threads.count, count - kept.length);
    for (const next of candidates.slice(first)) {
      if (batch.length < size && !judged.has(next) && isWanted(next) && !overlaps(next, batch)) batch.push(next);
    }
    const inputs = batch.map((bicluster) => ({ background, bicluster, inverted, seed }));
    (await threads.map(JUDGE_BICLUSTER, inputs)).forEach((found, index) => judged.set(batch[index], found));
  };
  for (const [index, candidate] of candidates.entries()) {
    if (!isWanted(candidate)) continue;
    if (!judged.has(candidate)) await judgeFrom(index);
    const found = judged.get(candidate)!;
    (found.log10P < SIGNIFICANT_LOG10_P ? kept : insignificant).push(found);
  }
  for (const found of insignificant) if (isWanted(found)) kept.push(found);
  return kept;
}
