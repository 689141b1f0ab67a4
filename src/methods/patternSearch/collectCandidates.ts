import { MINIMUM_SIDE } from '../biclustering/Bicluster.js';
import type { DenseMatrix } from '../DenseMatrix.js';
import { deriveSeed, Random } from '../Random.js';
import type { Background } from './Background.js';
import type { SearchOptions } from './findBiclusters.js';
import { liesIn } from './liesIn.js';
import { type Candidate, refineSeed } from './refineSeed.js';
import { type Seed, seedFromConditions } from './seedFromConditions.js';
import { seedFromGene } from './seedFromGene.js';

/** Each pair of conditions costs a pass over the matrix; this many cells are read in all, within `PAIRS`. */
const CELL_BUDGET = 2e9;
const PAIRS = { fewest: 50, most: 3000 };
/** A round refines one seed of each kind. Each bicluster wanted adds rounds, more of them where they are cheap. */
const BASE_ROUNDS = 100;
const ADDED_ROUNDS = { fewest: 2, most: 10, cellBudget: 5e5 };
const SEEDING_SHARE = 0.4;

/**
 * Refines four kinds of seed in turn: the most promising by order, the most promising by level, one from a random gene,
 * and one from the most variable gene that is in no bicluster yet.
 */
export function collectCandidates(background: Background, options: SearchOptions): Candidate[] {
  const { count, inverted, onProgress } = options;
  const { rows, columns } = background.matrix;
  const random = new Random(deriveSeed(options.seed, 'seeds'));
  const pairs = drawPairs(background.matrix, random);
  const ordered: Seed[] = [];
  const level: Seed[] = [];
  pairs.forEach((pair, index) => {
    const byOrder = seedFromConditions(background, { pair, likeness: inverted ? 'sameOrMirroredOrder' : 'sameOrder' });
    const byLevel = seedFromConditions(background, { pair, likeness: 'level' });
    if (byOrder) ordered.push(byOrder);
    if (byLevel) level.push(byLevel);
    onProgress?.((SEEDING_SHARE * index) / pairs.length);
  });
  for (const seeds of [ordered, level]) seeds.sort((first, second) => first.promise - second.promise);

  const candidates: Candidate[] = [];
  const takeUnexplored = (seeds: Seed[]): Seed | null => {
    for (let seed = seeds.pop(); seed; seed = seeds.pop()) {
      if (!candidates.some((candidate) => liesIn(seed, candidate))) return seed;
    }
    return null;
  };
  const { genes, deviations } = background;
  const byDeviation = genes.toSorted((first, second) => deviations[second] - deviations[first]);
  const isExplored = new Uint8Array(deviations.length);
  const added = Math.max(ADDED_ROUNDS.fewest, Math.min(ADDED_ROUNDS.most, ADDED_ROUNDS.cellBudget / (rows * columns)));
  const rounds = BASE_ROUNDS + Math.round(added * count);
  for (let round = 0; round < rounds; round++) {
    // Cubing leans towards the genes that vary most, which carry most of the signal.
    const anchor = byDeviation[Math.floor(byDeviation.length * random.uniform() ** 3)];
    const stranger = byDeviation.find((gene) => !isExplored[gene]);
    const seeds = [takeUnexplored(ordered), takeUnexplored(level), seedFromGene(background, anchor, random)];
    if (stranger !== undefined) {
      isExplored[stranger] = 1;
      seeds.push(seedFromGene(background, stranger, random));
    }
    // Otherwise genes that agree everywhere would crowd out those that agree on some conditions only.
    const mostConditions = round % 2 === 0 ? columns : Math.max(MINIMUM_SIDE, Math.ceil(columns / 2));
    for (const seed of seeds) {
      const candidate = seed && refineSeed(background, seed, { inverted, mostConditions, known: candidates });
      if (!candidate) continue;
      candidates.push(candidate);
      for (const gene of candidate.genes) isExplored[gene] = 1;
    }
    onProgress?.(SEEDING_SHARE + ((1 - SEEDING_SHARE) * round) / rounds);
  }
  return candidates;
}

/** Distinct ordered pairs of conditions. */
function drawPairs({ rows, columns }: DenseMatrix, random: Random): [number, number][] {
  const affordable = Math.max(PAIRS.fewest, CELL_BUDGET / (rows * columns));
  const wanted = Math.min(affordable, PAIRS.most, columns * (columns - 1));
  const codes = new Set<number>();
  while (codes.size < wanted) {
    const first = random.integer(columns);
    codes.add(first * columns + ((first + 1 + random.integer(columns - 1)) % columns));
  }
  return Array.from(codes, (code) => [Math.floor(code / columns), code % columns]);
}
