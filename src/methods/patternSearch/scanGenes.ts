// Passes over all genes, in single precision. Each returns a view of the kernels' memory that the next overwrites.
// With `inverted`, a correlation is given by its size.
import { createKernels, memoryUpTo } from '../biclustering/biclusterKernels.js';
import { ascendingOrder } from '../statistics/ascendingOrder.js';
import { type Background, RESOLUTION, SURPRISE_STEP } from './Background.js';
import type { ProfileFit } from './fitProfile.js';
import { describeMembers, NOISE_FREEDOM } from './weighGenes.js';

const kernels = createKernels();

type Layout = Record<'scores' | 'scales' | 'values' | 'profile' | 'surprises', number> & { buffer: ArrayBuffer };

/** Only the columns in use are copied, so no thread holds a second matrix. */
function copyColumns(
  { standardized, geneStride }: Background,
  conditions: ArrayLike<number>,
  profileValues: ArrayLike<number>,
): Layout {
  const width = conditions.length;
  const scores = kernels.workspace.value;
  const scales = scores + 4 * geneStride;
  const values = scales + 4 * geneStride;
  const profile = values + 4 * geneStride * width;
  const surprises = profile + 4 * width;
  const buffer = memoryUpTo(kernels, surprises + geneStride * width);
  const floats = new Float32Array(buffer);
  floats.set(profileValues, profile / 4);
  for (let at = 0; at < width; at++) {
    const start = conditions[at] * geneStride;
    floats.set(standardized.subarray(start, start + geneStride), values / 4 + at * geneStride);
  }
  return { buffer, scores, scales, values, profile, surprises };
}

/** Each gene's correlation with values at these conditions: 0 if it is flat there, NaN if it has a missing cell. */
export function correlateGenes(
  background: Background,
  conditions: readonly number[],
  values: Float64Array,
  inverted: boolean,
): Float32Array {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const length = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0));
  const at = copyColumns(
    background,
    conditions,
    values.map((value) => (value - mean) / length),
  );
  kernels.correlateGenes(at.values, background.geneStride, conditions.length, at.profile, at.scores, Number(inverted));
  return new Float32Array(at.buffer, at.scores, background.matrix.rows);
}

/** Nearly the evidence that `weighGenes` gives each gene, many times faster; NaN where it leaves one out. */
export function screenGenes(background: Background, fit: ProfileFit, inverted: boolean): Float32Array {
  const { geneStride, coarseSurprises, deviations } = background;
  const width = fit.conditions.length;
  const order = ascendingOrder(fit.profile);
  const rising = order.map((place) => fit.conditions[place]);
  const at = copyColumns(background, rising, fit.profile.toSorted());
  const bytes = new Int8Array(at.buffer, at.surprises);
  rising.forEach((condition, place) =>
    bytes.set(coarseSurprises.subarray(condition * geneStride, (condition + 1) * geneStride), place * geneStride),
  );
  // In units of the noise, any matrix is within the range of floats.
  const noise = Math.sqrt(fit.noiseVariance);
  const scales = new Float32Array(at.buffer, at.scales, geneStride);
  for (let gene = 0; gene < deviations.length; gene++) scales[gene] = deviations[gene] / noise;

  const { constant, slopeMean, slopeVariance, logUpright, logInverted } = describeMembers(fit, inverted);
  kernels.screenGenes(
    ...[at.values, at.surprises, geneStride, width, at.profile, at.scales, at.scores],
    ...[SURPRISE_STEP, (width - 2) * RESOLUTION ** 2, NOISE_FREEDOM, constant + (width - 1) * Math.log(noise)],
    ...[slopeMean / noise, slopeVariance / fit.noiseVariance, background.logFactorials[width], logUpright, logInverted],
  );
  return new Float32Array(at.buffer, at.scores, deviations.length);
}

/** What gives, for one gene after another, each gene's correlation with it in being above their means. */
export function createBitCorrelator(
  { highBits, bitStride, matrix }: Background,
  inverted: boolean,
): (anchor: number) => Float32Array {
  const { rows, columns } = matrix;
  const bits = kernels.workspace.value;
  const counts = bits + highBits.length;
  const scores = counts + 4 * rows;
  const buffer = memoryUpTo(kernels, scores + 4 * rows);
  new Uint8Array(buffer).set(highBits, bits);
  kernels.countBits(bits, counts, rows, bitStride);
  return (anchor) => {
    kernels.correlateBits(bits, counts, rows, bitStride, columns, anchor, scores, Number(inverted));
    return new Float32Array(buffer, scores, rows);
  };
}
