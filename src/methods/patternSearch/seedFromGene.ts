import { type Bicluster, MINIMUM_SIDE } from '../biclustering/Bicluster.js';
import { rowOf } from '../DenseMatrix.js';
import type { Random } from '../Random.js';
import { gather } from '../statistics/moments.js';
import { type Background, presentConditions } from './Background.js';
import { highestScores } from './highestScores.js';
import { correlateGenes } from './scanGenes.js';

const SEED_GENES = 6;
const FEWEST_CONDITIONS = 8;
const MOST_CONDITIONS = 64;

/** A random set of a gene's conditions, ascending. */
export function drawConditions({ matrix }: Background, anchor: number, random: Random): number[] {
  const present = presentConditions(matrix, anchor);
  const wanted = FEWEST_CONDITIONS * (MOST_CONDITIONS / FEWEST_CONDITIONS) ** random.uniform();
  const width = Math.min(present.length, Math.round(wanted));
  if (width < MINIMUM_SIDE) return [];
  return random
    .shuffle(present, width)
    .slice(0, width)
    .sort((first, second) => first - second);
}

/** A gene and those most correlated with it on these conditions. */
export function seedFromGene(input: {
  background: Background;
  anchor: number;
  conditions: number[];
}): Bicluster | null {
  const { background, anchor, conditions } = input;
  if (conditions.length === 0) return null;
  const correlations = correlateGenes(
    background,
    conditions,
    gather(rowOf(background.matrix, anchor), conditions),
    false,
  );
  const genes = highestScores(correlations, SEED_GENES, 0);
  return genes.length < MINIMUM_SIDE ? null : { genes, conditions };
}
