import type { Bicluster } from '../biclustering/Bicluster.js';
import { sortValues } from '../statistics/sortValues.js';
import { type Background, RESOLUTION } from './Background.js';

const POWER_STEPS = 4;
/** One gene's sum would wait for each of its own additions. */
const GENES_AT_ONCE = 4;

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

/** Genes × conditions, and a number for each gene; all padded with zeros to whole groups of genes. */
type PowerMethod = Record<'centred' | 'slopes' | 'weights', Float64Array>;

let scratch = new Float64Array();

/** Fresh memory would cost a large bicluster more than its fit does. The next call overwrites it. */
function scratchOf(length: number): Float64Array {
  if (scratch.length < length) scratch = new Float64Array(2 * length);
  return scratch.subarray(0, length);
}

function projectGenes({ centred, slopes }: PowerMethod, first: number, profile: Float64Array): void {
  const width = profile.length;
  const row = first * width;
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  for (let at = 0; at < width; at++) {
    const value = profile[at];
    a += value * centred[row + at];
    b += value * centred[row + width + at];
    c += value * centred[row + 2 * width + at];
    d += value * centred[row + 3 * width + at];
  }
  slopes[first] = a;
  slopes[first + 1] = b;
  slopes[first + 2] = c;
  slopes[first + 3] = d;
}

function addGenes({ centred, slopes, weights }: PowerMethod, first: number, profile: Float64Array): void {
  const width = profile.length;
  const row = first * width;
  const a = weights[first] * slopes[first];
  const b = weights[first + 1] * slopes[first + 1];
  const c = weights[first + 2] * slopes[first + 2];
  const d = weights[first + 3] * slopes[first + 3];
  for (let at = 0; at < width; at++) {
    profile[at] =
      profile[at] +
      a * centred[row + at] +
      b * centred[row + width + at] +
      c * centred[row + 2 * width + at] +
      d * centred[row + 3 * width + at];
  }
}

/** Weighted least squares, by the power method on the centred genes. The bicluster has no missing cell. */
export function fitProfile({ matrix, deviations }: Background, { genes, conditions }: Bicluster): ProfileFit {
  const { values, columns } = matrix;
  const height = genes.length;
  const width = conditions.length;
  const padded = GENES_AT_ONCE * Math.ceil(height / GENES_AT_ONCE);
  const centred = scratchOf(padded * width).fill(0, height * width);
  // One allocation costs as much as a small fit does, so all its lists share one.
  const lists = new Float64Array(4 * padded + 2 * width);
  const listAt = (index: number, length = height): Float64Array =>
    lists.subarray(index * padded, index * padded + length);
  const [levels, squares] = [listAt(0), listAt(1)];
  for (let member = 0; member < height; member++) {
    const row = genes[member] * columns;
    // Measured from its first value, a flat gene is exactly 0.
    const origin = values[row + conditions[0]];
    let sum = 0;
    for (let at = 0; at < width; at++) sum += centred[member * width + at] = values[row + conditions[at]] - origin;
    levels[member] = origin + sum / width;
    const mean = sum / width;
    let own = 0;
    for (let cell = member * width, end = cell + width; cell < end; cell++) own += (centred[cell] -= mean) ** 2;
    squares[member] = own;
  }
  const typical = sortValues(squares)[height >> 1];
  const power = { centred, slopes: listAt(2, padded), weights: listAt(3, padded) };
  const [slopes, weights] = [listAt(2), listAt(3)];
  for (let member = 0; member < height; member++)
    weights[member] = squares[member] + typical > 0 ? 1 / (squares[member] + typical) : 0;

  const start = squares.indexOf(typical);
  let [profile, spare]: Float64Array[] = [listAt(4, width), lists.subarray(4 * padded + width, 4 * padded + 2 * width)];
  for (let at = 0; at < width; at++) profile[at] = weights[start] * centred[start * width + at];
  for (let step = 1; step <= POWER_STEPS; step++) {
    let length = 0;
    for (let at = 0; at < width; at++) length += profile[at] ** 2;
    const scale = length > 0 ? 1 / Math.sqrt(length) : 0;
    for (let at = 0; at < width; at++) profile[at] *= scale;
    const next = step < POWER_STEPS ? spare.fill(0) : null;
    for (let first = 0; first < height; first += GENES_AT_ONCE) {
      projectGenes(power, first, profile);
      if (next) addGenes(power, first, next);
    }
    if (next) [profile, spare] = [next, profile];
  }
  let votes = 0;
  for (let member = 0; member < height; member++) votes += Math.sign(slopes[member]);
  if (votes < 0) {
    for (let at = 0; at < width; at++) profile[at] *= -1;
    for (let member = 0; member < height; member++) slopes[member] *= -1;
  }

  const residualSquares = squares;
  // The mean of the logarithms, so that a few stray genes do not set the noise.
  let logSum = 0;
  for (let member = 0; member < height; member++) {
    residualSquares[member] = Math.max(0, squares[member] - slopes[member] ** 2);
    const variance = (residualSquares[member] * height) / ((height - 1) * (width - 2));
    logSum += Math.log(variance + (RESOLUTION * deviations[genes[member]]) ** 2);
  }
  const noiseVariance = Math.exp(logSum / height + 1 / (width - 2));
  return { genes, conditions, profile, levels, slopes, weights, residualSquares, noiseVariance };
}
