import { indexes } from '../../base/collections.js';
import { type DenseMatrix, rowOf } from '../DenseMatrix.js';
import type { TrainingData } from '../forest/Forest.js';
import { moments } from '../statistics/moments.js';

/** Two rows of a matrix, of which a forest learns only which is higher in a sample. */
export type GenePair = readonly [first: number, second: number];

type Labels = Pick<TrainingData, 'samples' | 'classOf' | 'classCount'>;

/** A class's pairs are made of so many genes that rank higher in it, and as many that rank lower. */
const CANDIDATES = 100;
const PAIRS_PER_CLASS = 100;
/** A gene that another platform measures badly spoils all its pairs. */
const PAIRS_PER_GENE = 4;
/** A lead in rank counts in full from this share of the genes on. A probe's own bias easily overturns a smaller one. */
const SAFE_LEAD = 0.2;
/** Added to a gene's spread in rank, so that a tiny but steady shift does not make it a candidate. */
const LEAST_SPREAD = 0.1;

/**
 * The pairs of genes whose order best tells each class from the others (Geman et al. 2004), and does so by a wide
 * margin. `ranks` is genes × samples, from 0 to 1 within each sample. Only the training samples are looked at.
 */
export function chooseGenePairs(ranks: DenseMatrix, { samples, classOf, classCount }: Labels): GenePair[] {
  const pairs = new Map<number, GenePair>();
  // Of two classes, each is the other's rest.
  for (const label of indexes(classCount === 2 ? 1 : classCount)) {
    const inside = samples.filter((sample) => classOf[sample] === label);
    const outside = samples.filter((sample) => classOf[sample] !== label);
    if (inside.length === 0 || outside.length === 0) continue;
    for (const pair of pairsOfClass(ranks, inside, outside)) {
      pairs.set(Math.min(...pair) * ranks.rows + Math.max(...pair), pair);
    }
  }
  return [...pairs.values()];
}

/** For each sample 1 if the first gene is higher, −1 if the second is, 0 for a tie, and NaN if either is missing. */
export function comparePair(first: Float64Array, second: Float64Array): Float64Array {
  return first.map((value, sample) => Math.sign(value - second[sample]));
}

function pairsOfClass(ranks: DenseMatrix, inside: number[], outside: number[]): GenePair[] {
  const shifts = indexes(ranks.rows).map((gene) => {
    const [own, rest] = [inside, outside].map((samples) => moments(rowOf(ranks, gene), samples));
    return (own.mean - rest.mean) / (LEAST_SPREAD + Math.sqrt((own.variance + rest.variance) / 2)) || 0;
  });
  const risingFirst = indexes(ranks.rows).sort((first, second) => shifts[second] - shifts[first]);
  const firstFalling = Math.max(0, ranks.rows - CANDIDATES);
  const scored = risingFirst.slice(0, CANDIDATES).flatMap((first, place) =>
    risingFirst.slice(Math.max(place + 1, firstFalling)).map((second) => {
      const pair = [first, second] as const;
      return { pair, score: meanLead(ranks, pair, inside) - meanLead(ranks, pair, outside) };
    }),
  );

  const uses = new Uint8Array(ranks.rows);
  const chosen: GenePair[] = [];
  for (const { pair, score } of scored.sort((first, second) => second.score - first.score)) {
    if (score <= 0 || chosen.length === PAIRS_PER_CLASS) break;
    if (pair.some((gene) => uses[gene] === PAIRS_PER_GENE)) continue;
    for (const gene of pair) uses[gene]++;
    chosen.push(pair);
  }
  return chosen;
}

/** From −1, if the second gene is safely above the first in all these samples, to 1. A missing value counts as 0. */
function meanLead({ values, columns }: DenseMatrix, [first, second]: GenePair, samples: readonly number[]): number {
  let total = 0;
  for (let index = 0; index < samples.length; index++) {
    const lead = values[first * columns + samples[index]] - values[second * columns + samples[index]];
    total += Math.max(-SAFE_LEAD, Math.min(SAFE_LEAD, lead)) || 0;
  }
  return total / SAFE_LEAD / samples.length;
}
