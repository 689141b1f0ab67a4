import {
  BLOCK_PAIRS,
  counts,
  dimensions,
  means,
  movedPoints,
  pairCount,
  points,
  responsibilities,
  scatters,
  spreads,
} from './layout';
import { clear } from './rows';
import { addProduct, total } from './vectors';

/** From the responsibilities, each component's count and mean, and its scatter matrix or only its spreads. */
export function measureComponents(components: i32, ellipsoidal: bool): void {
  for (let index = 0; index < components; index++) {
    const weights = responsibilities + 16 * pairCount * index;
    const mean = means + 8 * dimensions * index;
    store<f64>(counts + 8 * index, measureMean(weights, mean));
    if (ellipsoidal) measureScatter(weights, mean, scatters + 8 * dimensions * dimensions * index);
    else measureSpreads(weights, mean, spreads + 8 * dimensions * index);
  }
}

/** Returns the sum of the weights. */
function measureMean(weights: usize, mean: usize): f64 {
  let sum = f64x2.splat(0);
  for (let at = weights, end = at + 16 * pairCount; at < end; at += 16) sum = f64x2.add(sum, v128.load(at));
  clear(mean, dimensions);
  for (let first = 0; first < pairCount; first += BLOCK_PAIRS) {
    const pairs = min(BLOCK_PAIRS, pairCount - first);
    addWeightedSums(weights + 16 * first, 16, points + 16 * dimensions * first, pairs, dimensions, mean);
  }
  const count = total(sum);
  for (let at = mean, end = at + 8 * dimensions; at < end; at += 8) store<f64>(at, load<f64>(at) / count);
  return count;
}

function measureSpreads(weights: usize, mean: usize, result: usize): void {
  const size = dimensions;
  clear(result, size);
  for (let first = 0; first < pairCount; first += BLOCK_PAIRS) {
    const end = weights + 16 * min(first + BLOCK_PAIRS, pairCount);
    for (let axis = 0; axis < size; axis += 3) {
      const meanX = v128.load64_splat(mean + 8 * axis);
      const meanY = v128.load64_splat(mean + 8 * axis, 8);
      const meanZ = v128.load64_splat(mean + 8 * axis, 16);
      let x = f64x2.splat(0);
      let y = x;
      let z = x;
      for (let at = weights + 16 * first, pair = points + 16 * (size * first + axis); at < end; at += 16) {
        const weight = v128.load(at);
        x = addProduct(x, weight, squaredGap(v128.load(pair), meanX));
        y = addProduct(y, weight, squaredGap(v128.load(pair, 16), meanY));
        z = addProduct(z, weight, squaredGap(v128.load(pair, 32), meanZ));
        pair += 16 * size;
      }
      addTotals(result + 8 * axis, size - axis, x, y, z);
    }
  }
}

function squaredGap(first: v128, second: v128): v128 {
  const gap = f64x2.sub(first, second);
  return f64x2.mul(gap, gap);
}

/** Gathers blocks of deviations times the root of their weights, without the pairs of no weight, and multiplies them. */
function measureScatter(weights: usize, mean: usize, scatter: usize): void {
  const size = dimensions;
  const pairs = pairCount;
  const block = movedPoints;
  clear(scatter, size * size);
  for (let pair = 0; pair < pairs;) {
    let gathered = 0;
    for (; pair < pairs && gathered < BLOCK_PAIRS; pair++) {
      const weight = v128.load(weights + 16 * pair);
      if (!v128.any_true(weight)) continue;
      const root = f64x2.sqrt(weight);
      const from = points + 16 * size * pair;
      const to = block + 16 * size * gathered++;
      for (let axis = 0; axis < size; axis++) {
        const deviation = f64x2.sub(v128.load(from + 16 * axis), v128.load64_splat(mean + 8 * axis));
        v128.store(to + 16 * axis, f64x2.mul(root, deviation));
      }
    }
    for (let axis = 0; axis < size; axis++) {
      addWeightedSums(block + 16 * axis, 16 * size, block, gathered, axis + 1, scatter + 8 * size * axis);
    }
  }
  for (let axis = 1; axis < size; axis++) {
    for (let other = 0; other < axis; other++) {
      store<f64>(scatter + 8 * (size * other + axis), load<f64>(scatter + 8 * (size * axis + other)));
    }
  }
}

/** Adds to `result` the weighted sums of the first `columns` dimensions of so many pairs. */
function addWeightedSums(weights: usize, weightStep: i32, first: usize, pairs: i32, columns: i32, result: usize): void {
  const step = 16 * dimensions;
  const end = weights + weightStep * pairs;
  for (let axis = 0; axis < columns; axis += 3) {
    let x = f64x2.splat(0);
    let y = x;
    let z = x;
    for (let at = weights, pair = first + 16 * axis; at < end; at += weightStep, pair += step) {
      const weight = v128.load(at);
      x = addProduct(x, weight, v128.load(pair));
      y = addProduct(y, weight, v128.load(pair, 16));
      z = addProduct(z, weight, v128.load(pair, 32));
    }
    addTotals(result + 8 * axis, columns - axis, x, y, z);
  }
}

function addTotals(result: usize, wanted: i32, x: v128, y: v128, z: v128): void {
  store<f64>(result, load<f64>(result) + total(x));
  if (wanted > 1) store<f64>(result, load<f64>(result, 8) + total(y), 8);
  if (wanted > 2) store<f64>(result, load<f64>(result, 16) + total(z), 16);
}
