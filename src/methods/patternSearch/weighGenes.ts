import gammaln from '@stdlib/math-base-special-gammaln';
import { ascendingOrder } from '../statistics/ascendingOrder.js';
import { LabelledSorter } from '../statistics/LabelledSorter.js';
import { type Background, RESOLUTION } from './Background.js';
import type { ProfileFit } from './fitProfile.js';

/** The degrees of freedom of Student's t for the noise: genes may differ in noise, but not by much. */
export const NOISE_FREEDOM = 8;

let sorter = new LabelledSorter(0);

/**
 * Each candidate's evidence: the log ratio of its likelihood as a member, with its level, slope and noise integrated
 * out, to its likelihood in the background. Keeping the profile's order strictly, which has the chance 1/k! on k
 * conditions, is evidence too, and the greater counts. Genes with a missing cell are left out, and the
 * rest come best first. The next call overwrites both lists.
 */
export function weighGenes(
  background: Background,
  fit: ProfileFit,
  { candidates, inverted }: { candidates: ArrayLike<number>; inverted: boolean },
): { genes: Int32Array; evidence: Float64Array } {
  const { matrix, surprises, deviations } = background;
  const { values, columns } = matrix;
  const { conditions, profile, noiseVariance } = fit;
  const width = conditions.length;
  const freedom = width - 2;
  const { constant, slopeMean, slopeVariance, logUpright, logInverted } = describeMembers(fit, inverted);
  const rising = ascendingOrder(profile).map((at) => conditions[at]);
  const orderEvidence = background.logFactorials[width];

  if (sorter.values.length < candidates.length) sorter = new LabelledSorter(2 * candidates.length);
  let count = 0;
  for (let index = 0; index < candidates.length; index++) {
    const row = candidates[index] * columns;
    const origin = values[row + conditions[0]];
    let sum = 0;
    let squares = 0;
    let slope = 0;
    let surprise = 0;
    for (let at = 0; at < width; at++) {
      const cell = row + conditions[at];
      const value = values[cell] - origin;
      sum += value;
      squares += value * value;
      slope += value * profile[at];
      surprise += surprises[cell];
    }
    if (Number.isNaN(sum)) continue;
    if (slope < 0 && !inverted) slope = 0;
    const deviation = deviations[candidates[index]];
    const residual = squares - (sum * sum) / width - slope * slope + freedom * (RESOLUTION * deviation) ** 2;
    const linear =
      constant +
      // The level is a draw from the background, which uses up one cell's worth of surprise.
      (width - 1) * (surprise / width + Math.log(deviation)) -
      ((NOISE_FREEDOM + freedom) / 2) * Math.log(1 + residual / (NOISE_FREEDOM * noiseVariance)) -
      (Math.abs(slope) - slopeMean) ** 2 / (2 * slopeVariance);
    let kept = 1;
    while (kept < width && slope * (values[row + rising[kept]] - values[row + rising[kept - 1]]) > 0) kept++;
    sorter.labels[count] = candidates[index];
    sorter.values[count++] =
      (kept === width ? Math.max(linear, orderEvidence) : linear) + (slope < 0 ? logInverted : logUpright);
  }
  sorter.sort(count);
  return { genes: sorter.labels.subarray(0, count).reverse(), evidence: sorter.values.subarray(0, count).reverse() };
}

/**
 * What a member is like: its slope has a normal distribution of sizes and a chance of each sign. `constant` is the part
 * of its log likelihood that is the same for all genes.
 */
export function describeMembers(
  { slopes, noiseVariance, conditions }: ProfileFit,
  inverted: boolean,
): Record<'slopeMean' | 'slopeVariance' | 'logUpright' | 'logInverted' | 'constant', number> {
  const count = slopes.length;
  const freedom = conditions.length - 2;
  let sizes = 0;
  let negatives = 0;
  for (let member = 0; member < count; member++) {
    sizes += Math.abs(slopes[member]);
    negatives += +(slopes[member] < 0);
  }
  const slopeMean = sizes / count;
  let squares = 0;
  for (let member = 0; member < count; member++) squares += (Math.abs(slopes[member]) - slopeMean) ** 2;
  const slopeVariance = Math.max(squares / (count - 1), noiseVariance);
  const invertedShare = inverted ? (negatives + 0.5) / (count + 1) : 0;
  return {
    slopeMean,
    slopeVariance,
    logUpright: Math.log(1 - invertedShare),
    logInverted: Math.log(invertedShare),
    constant:
      gammaln((NOISE_FREEDOM + freedom) / 2) -
      gammaln(NOISE_FREEDOM / 2) -
      (freedom / 2) * Math.log(NOISE_FREEDOM * Math.PI * noiseVariance) -
      Math.log(2 * Math.PI * slopeVariance * conditions.length) / 2,
  };
}
