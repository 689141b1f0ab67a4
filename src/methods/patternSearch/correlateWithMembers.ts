import { indexes } from '../../base/collections.js';
import type { Bicluster } from '../biclustering/Bicluster.js';
import { createMatrix, type DenseMatrix } from '../DenseMatrix.js';
import { dotProduct } from '../dotProduct.js';
import { type Background, logChoose, RESOLUTION } from './Background.js';
import { fitProfile } from './fitProfile.js';

export interface SignedBicluster extends Bicluster {
  /** By position among the genes: −1 for one that mirrors the rest, else 1. */
  readonly signs: Int8Array;
}

export function withSigns(background: Background, bicluster: Bicluster, inverted: boolean): SignedBicluster {
  const { genes, conditions } = bicluster;
  const signs = new Int8Array(genes.length).fill(1);
  if (inverted && genes.length > 1) {
    fitProfile(background, bicluster).slopes.forEach((slope, member) => (signs[member] = slope < 0 ? -1 : 1));
  }
  return { genes, conditions, signs };
}

/** Fills `into` with a gene's values less their mean, and returns their length: NaN if one is missing. */
function centre({ values, columns }: DenseMatrix, gene: number, conditions: number[], into: Float64Array): number {
  const row = gene * columns;
  // Measured from its first value, a flat gene is exactly 0.
  const origin = values[row + conditions[0]];
  let sum = 0;
  for (let at = 0; at < into.length; at++) sum += into[at] = values[row + conditions[at]] - origin;
  const mean = sum / into.length;
  let squares = 0;
  for (let at = 0; at < into.length; at++) squares += (into[at] -= mean) ** 2;
  return Math.sqrt(squares);
}

/** By position among the conditions, the sum of the members, each centred, turned by its sign and of length 1. */
export function sumOfMembers(matrix: DenseMatrix, { genes, conditions, signs }: SignedBicluster): Float64Array {
  const profile = new Float64Array(conditions.length);
  const own = new Float64Array(conditions.length);
  genes.forEach((gene, member) => {
    const scale = signs[member] / centre(matrix, gene, conditions, own);
    if (Number.isFinite(scale)) for (let at = 0; at < own.length; at++) profile[at] += scale * own[at];
  });
  return profile;
}

/**
 * Each candidate's correlation with the sum of the members other than itself, so that none vouches for itself. It is 0
 * for one that is flat or has a missing cell.
 */
export function correlateWithMembers(
  matrix: DenseMatrix,
  bicluster: SignedBicluster,
  candidates: readonly number[],
): number[] {
  const profile = sumOfMembers(matrix, bicluster);
  const squares = dotProduct(profile, 0, profile, 0, profile.length);
  const signOf = new Map(bicluster.genes.map((gene, member) => [gene, bicluster.signs[member]]));
  const own = new Float64Array(profile.length);
  return candidates.map((gene) => {
    const length = centre(matrix, gene, bicluster.conditions, own);
    const product = dotProduct(own, 0, profile, 0, own.length) / length;
    const sign = signOf.get(gene) ?? 0;
    const correlation = (product - sign) / Math.sqrt(squares - 2 * sign * product + sign * sign);
    return Number.isFinite(correlation) ? correlation : 0;
  });
}

/** The log likelihood ratio of a correlation against none, for normal values with so many degrees of freedom. */
export function evidenceOfCorrelation(correlation: number, freedom: number): number {
  return (-freedom / 2) * Math.log(Math.max(RESOLUTION ** 2, 1 - correlation ** 2));
}

/**
 * The evidence that the members are correlated, less one member's, which goes to the profile, and the cost of naming the
 * conditions. It is taken from grades, so that a few outlying conditions do not speak for all.
 */
export function evidenceOfRanks(background: Background, { genes, conditions, signs }: SignedBicluster): number {
  const { grades, gradeStride, matrix } = background;
  const [height, width] = [genes.length, conditions.length];
  const cells = createMatrix(height, width);
  for (let member = 0; member < height; member++) {
    const row = genes[member] * gradeStride;
    for (let at = 0; at < width; at++) cells.values[member * width + at] = grades[row + conditions[at]];
  }
  const members = indexes(height);
  const total = correlateWithMembers(cells, { genes: members, conditions: indexes(width), signs }, members).reduce(
    (sum, correlation) => sum + evidenceOfCorrelation(correlation, width - 3),
    0,
  );
  return total * (1 - 1 / height) - logChoose(background, matrix.columns, width);
}
