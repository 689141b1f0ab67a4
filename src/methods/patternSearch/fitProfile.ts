import type { Bicluster } from '../biclustering/Bicluster.js';
import { type Background, RESOLUTION } from './Background.js';

const POWER_STEPS = 4;

/** The model value = level of the gene + slope of the gene × profile at the condition + noise. */
export interface ProfileFit extends Bicluster {
  /** By position among the conditions; it sums to 0 and its squares to 1, or is all 0 if every gene is flat. */
  readonly profile: Float64Array;
  /** By position among the genes, as are `slopes`, `weights` and `residualSquares`. */
  readonly levels: Float64Array;
  /** Most are positive. */
  readonly slopes: Float64Array;
  /** They keep a gene with large values from dictating the profile. */
  readonly weights: Float64Array;
  readonly residualSquares: Float64Array;
  readonly noiseVariance: number;
}

/** Weighted least squares, by the power method on the centred genes. The bicluster has no missing cell. */
export function fitProfile({ matrix, deviations }: Background, { genes, conditions }: Bicluster): ProfileFit {
  const { values, columns } = matrix;
  const height = genes.length;
  const width = conditions.length;
  const centred = new Float64Array(height * width);
  const levels = new Float64Array(height);
  const squares = new Float64Array(height);
  for (let member = 0; member < height; member++) {
    const row = genes[member] * columns;
    // Measured from its first value, a flat gene is exactly 0.
    const origin = values[row + conditions[0]];
    let sum = 0;
    for (let at = 0; at < width; at++) sum += centred[member * width + at] = values[row + conditions[at]] - origin;
    levels[member] = origin + sum / width;
    for (let at = 0; at < width; at++) squares[member] += (centred[member * width + at] -= sum / width) ** 2;
  }
  const typical = squares.toSorted()[height >> 1];
  const weights = squares.map((own) => (own + typical > 0 ? 1 / (own + typical) : 0));

  const slopes = new Float64Array(height);
  const profile = new Float64Array(width);
  slopes[squares.indexOf(typical)] = 1;
  for (let step = 0; step < POWER_STEPS; step++) {
    profile.fill(0);
    for (let member = 0; member < height; member++) {
      const pull = weights[member] * slopes[member];
      for (let at = 0; at < width; at++) profile[at] += pull * centred[member * width + at];
    }
    let length = 0;
    for (let at = 0; at < width; at++) length += profile[at] ** 2;
    const scale = length > 0 ? 1 / Math.sqrt(length) : 0;
    for (let at = 0; at < width; at++) profile[at] *= scale;
    for (let member = 0; member < height; member++) {
      let slope = 0;
      for (let at = 0; at < width; at++) slope += profile[at] * centred[member * width + at];
      slopes[member] = slope;
    }
  }
  if (slopes.reduce((votes, slope) => votes + Math.sign(slope), 0) < 0) {
    for (let at = 0; at < width; at++) profile[at] *= -1;
    for (let member = 0; member < height; member++) slopes[member] *= -1;
  }

  const residualSquares = squares.map((own, member) => Math.max(0, own - slopes[member] ** 2));
  // The mean of the logarithms, so that a few stray genes do not set the noise.
  let logSum = 0;
  for (let member = 0; member < height; member++) {
    const variance = (residualSquares[member] * height) / ((height - 1) * (width - 2));
    logSum += Math.log(variance + (RESOLUTION * deviations[genes[member]]) ** 2);
  }
  const noiseVariance = Math.exp(logSum / height + 1 / (width - 2));
  return { genes, conditions, profile, levels, slopes, weights, residualSquares, noiseVariance };
}
