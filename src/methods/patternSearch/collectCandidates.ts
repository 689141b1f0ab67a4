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
/** Of each kind of seed, this many and two for each bicluster wanted are refined. */
const BASE_SEEDS = 100;
const SEEDING_SHARE = 0.4;

/** Refines, in turn, the most promising seeds by order, the most promising by level, and seeds from random genes. */
export function collectCandidates(background: Background, options: SearchOptions): Candidate[] {
  const { count, inverted, onProgress } = options;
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
  const rounds = BASE_SEEDS + 2 * count;
  for (let round = 0; round < rounds; round++) {
    // Cubing leans towards the genes that vary most, which carry most of the signal.
    const anchor = byDeviation[Math.floor(byDeviation.length * random.uniform() ** 3)];
    for (const seed of [takeUnexplored(ordered), takeUnexplored(level), seedFromGene(background, anchor, random)]) {
      const candidate = seed && refineSeed(background, seed, inverted);
      if (candidate) candidates.push(candidate);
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
