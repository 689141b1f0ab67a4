import { chunks, indexes } from '../../base/collections.js';
import { type Bicluster, isSameBicluster, MINIMUM_SIDE } from '../biclustering/Bicluster.js';
import type { DenseMatrix } from '../DenseMatrix.js';
import { deriveSeed, Random } from '../Random.js';
import { byDeviation, isLarge } from './Background.js';
import type { Candidate } from './climbOnce.js';
import { liesIn } from './liesIn.js';
import { refineSeed } from './refineSeed.js';
import { type Search, SEED_FROM_GENE, SEED_FROM_PAIRS } from './searchKernels.js';
import type { SearchOptions } from './SearchOptions.js';
import type { Seed } from './seedFromConditions.js';
import { drawConditions } from './seedFromGene.js';

/** Each pair of conditions costs a pass over the matrix; this many cells are read in all, within `PAIRS`. */
const CELL_BUDGET = 2e9;
const PAIRS = { fewest: 50, most: 3000 };
/** A round refines one seed of each kind. Each bicluster wanted adds rounds, more of them where they are cheap. */
const BASE_ROUNDS = 100;
const ADDED_ROUNDS = { fewest: 2, most: 10, cellBudget: 5e5 };
const SEEDING_SHARE = 0.4;
const PAIR_BATCHES = 50;
/** The seeds of so many rounds of a large search are refined side by side, and so learn nothing from each other. */
const ROUNDS_PER_WAVE = 4;

/**
 * Refines four kinds of seed in turn: the most promising by order, the most promising by level, one from a random gene,
 * and one from the most variable gene that is in no bicluster yet.
 */
export async function collectCandidates(search: Search, options: SearchOptions): Promise<Candidate[]> {
  const { background, threads } = search;
  const { count, inverted, onProgress } = options;
  const { matrix } = background;
  const { rows, columns } = matrix;
  const random = new Random(deriveSeed(options.seed, 'seeds'));
  const [ordered, level] = await seedsOfPairs(search, drawPairs(matrix, random, inverted), options);

  const candidates: Candidate[] = [];
  const takeUnexplored = (seeds: Seed[]): Seed | null => {
    for (let seed = seeds.pop(); seed; seed = seeds.pop()) {
      if (!candidates.some((candidate) => liesIn(seed, candidate))) return seed;
    }
    return null;
  };
  const genes = byDeviation(background);
  const isExplored = new Uint8Array(rows);
  const seedFrom = (anchor: number): Promise<Bicluster | null> =>
    threads.run(SEED_FROM_GENE, { background, anchor, conditions: drawConditions(background, anchor, random) });
  const drawRound = async (round: number): Promise<{ seed: Bicluster; mostConditions: number }[]> => {
    // Cubing leans towards the genes that vary most, which carry most of the signal.
    const anchors = [genes[Math.floor(genes.length * random.uniform() ** 3)]];
    const stranger = genes.find((gene) => !isExplored[gene]);
    if (stranger !== undefined) {
      isExplored[stranger] = 1;
      anchors.push(stranger);
    }
    const seeds = [takeUnexplored(ordered), takeUnexplored(level), ...(await Promise.all(anchors.map(seedFrom)))];
    // Otherwise genes that agree everywhere would crowd out those that agree on some conditions only.
    const mostConditions = round % 2 === 0 ? columns : Math.max(MINIMUM_SIDE, Math.ceil(columns / 2));
    return seeds.flatMap((seed) => (seed ? { seed, mostConditions } : []));
  };

  const added = Math.max(ADDED_ROUNDS.fewest, Math.min(ADDED_ROUNDS.most, ADDED_ROUNDS.cellBudget / (rows * columns)));
  const rounds = indexes(BASE_ROUNDS + Math.round(added * count));
  for (const wave of chunks(rounds, isLarge(matrix) ? ROUNDS_PER_WAVE : 1)) {
    const starts = (await Promise.all(wave.map(drawRound))).flat();
    for (const together of isLarge(matrix) ? [starts] : chunks(starts, 1)) {
      const refined = await Promise.all(
        together.map(({ seed, mostConditions }) =>
          refineSeed(search, seed, { inverted, mostConditions, known: candidates }),
        ),
      );
      for (const candidate of refined.filter((own) => own !== null)) {
        if (!candidates.some((known) => isSameBicluster(known, candidate))) candidates.push(candidate);
        for (const gene of candidate.genes) isExplored[gene] = 1;
      }
    }
    onProgress?.(SEEDING_SHARE + ((1 - SEEDING_SHARE) * wave[0]) / rounds.length);
  }
  return candidates;
}

/** The seeds by order and those by level, each with the most promising last. */
async function seedsOfPairs(
  { background, threads }: Search,
  pairs: [number, number][],
  { inverted, onProgress }: SearchOptions,
): Promise<Seed[][]> {
  const batches = chunks(pairs, Math.ceil(pairs.length / PAIR_BATCHES)).map((some) => ({
    background,
    inverted,
    pairs: some,
  }));
  let done = 0;
  const seeds = await threads.map(SEED_FROM_PAIRS, batches, () =>
    onProgress?.((SEEDING_SHARE * ++done) / batches.length),
  );
  return (['byOrder', 'byLevel'] as const).map((kind) =>
    seeds
      .flat()
      .flatMap((own) => own[kind] ?? [])
      .sort((first, second) => first.promise - second.promise),
  );
}

/** Distinct pairs of conditions. With inverted genes, a pair and its reverse would give the same seeds. */
function drawPairs({ rows, columns }: DenseMatrix, random: Random, inverted: boolean): [number, number][] {
  const affordable = Math.max(PAIRS.fewest, CELL_BUDGET / (rows * columns));
  const wanted = Math.min(affordable, PAIRS.most, (columns * (columns - 1)) / (inverted ? 2 : 1));
  const codes = new Set<number>();
  while (codes.size < wanted) {
    const first = random.integer(columns);
    const second = (first + 1 + random.integer(columns - 1)) % columns;
    codes.add(inverted && second < first ? second * columns + first : first * columns + second);
  }
  return Array.from(codes, (code) => [Math.floor(code / columns), code % columns]);
}
