import {
  axes,
  counts,
  dimensions,
  means,
  movedMean,
  movedPoints,
  pairCount,
  pointCount,
  points,
  precisions,
  responsibilities,
  variances,
} from './layout';
import { addProduct, exp, total } from './vectors';

/** A density this far below a point's largest, in logs, counts as zero, so that the M step can skip it. */
const NEGLIGIBLE_LOG_RATIO: f64 = -20;
const LOG_TWO_PI: f64 = 1.8378770664093453;
/** A logarithm costs many multiplications, so it is taken of running products when they grow this large or small. */
const LARGE_PRODUCT: f64 = 1e100;

/**
 * Each point's posterior probability of each component; returns the log-likelihood. The first `orientations`
 * components have axes of their own, and the others share the last of these, or else the points' dimensions.
 */
export function updateResponsibilities(components: i32, orientations: i32): f64 {
  const size = dimensions;
  for (let index = 0; index < components; index++) {
    const mean = means + 8 * size * index;
    if (orientations > 0) {
      const orientation = axes + 8 * size * size * min(index, orientations - 1);
      if (index < orientations) rotatePoints(orientation);
      rotateMean(mean, orientation);
    } else {
      for (let axis = 0; axis < size; axis++) v128.store(movedMean + 16 * axis, v128.load64_splat(mean + 8 * axis));
    }
    writeLogDensities(index, orientations > 0 ? movedPoints : points);
  }
  return normalize(components) - (<f64>pointCount * size * LOG_TWO_PI) / 2;
}

/** Two pairs by three axes at a time. Past the last axis, the last is repeated. */
function rotatePoints(orientation: usize): void {
  const size = dimensions;
  const step = 16 * size;
  const shift = movedPoints - points;
  for (let pair = points, end = pair + step * pairCount; pair < end; pair += 2 * step) {
    for (let x = 0; x < size; x += 3) {
      const y = min(x + 1, size - 1);
      const z = min(x + 2, size - 1);
      // prettier-ignore
      let ax = f64x2.splat(0), ay = ax, az = ax, bx = ax, by = ax, bz = ax;
      for (let column = 0; column < size; column++) {
        const a = v128.load(pair + 16 * column);
        const b = v128.load(pair + step + 16 * column);
        const inX = v128.load64_splat(orientation + 8 * size * x + 8 * column);
        ax = addProduct(ax, a, inX);
        bx = addProduct(bx, b, inX);
        const inY = v128.load64_splat(orientation + 8 * size * y + 8 * column);
        ay = addProduct(ay, a, inY);
        by = addProduct(by, b, inY);
        const inZ = v128.load64_splat(orientation + 8 * size * z + 8 * column);
        az = addProduct(az, a, inZ);
        bz = addProduct(bz, b, inZ);
      }
      const to = pair + shift;
      v128.store(to + 16 * x, ax);
      v128.store(to + 16 * y, ay);
      v128.store(to + 16 * z, az);
      v128.store(to + step + 16 * x, bx);
      v128.store(to + step + 16 * y, by);
      v128.store(to + step + 16 * z, bz);
    }
  }
}

function rotateMean(mean: usize, orientation: usize): void {
  const size = dimensions;
  for (let axis = 0; axis < size; axis++) {
    let sum = 0.0;
    for (let offset = 0; offset < 8 * size; offset += 8) {
      sum += load<f64>(mean + offset) * load<f64>(orientation + 8 * size * axis + offset);
    }
    v128.store(movedMean + 16 * axis, f64x2.splat(sum));
  }
}

/** Log of proportion × density without the 2π term, for points that are given in the axes of `movedMean`. */
function writeLogDensities(index: i32, coordinates: usize): void {
  const step = 16 * dimensions;
  const mean = movedMean;
  const factors = precisions;
  const logPeak = f64x2.splat(writePrecisions(index));
  const start = responsibilities + 16 * pairCount * index;
  for (let at = start, end = at + 16 * pairCount, pair = coordinates; at < end; at += 32, pair += 2 * step) {
    let a = logPeak;
    let b = logPeak;
    for (let offset = 0; offset < step; offset += 16) {
      const centre = v128.load(mean + offset);
      const factor = v128.load(factors + offset);
      const gapA = f64x2.sub(v128.load(pair + offset), centre);
      const gapB = f64x2.sub(v128.load(pair + step + offset), centre);
      a = addProduct(a, f64x2.mul(gapA, gapA), factor);
      b = addProduct(b, f64x2.mul(gapB, gapB), factor);
    }
    v128.store(at, a);
    if (at + 16 < end) v128.store(at, b, 16);
  }
}

/** Writes −1 / (2 · variance) for each axis, and returns the log of proportion / √det(covariance). */
function writePrecisions(index: i32): f64 {
  const rarity = pointCount / load<f64>(counts + 8 * index);
  let logSum = 0.0;
  let product = rarity * rarity;
  for (let axis = 0; axis < dimensions; axis++) {
    const variance = load<f64>(variances + 8 * (dimensions * index + axis));
    v128.store(precisions + 16 * axis, f64x2.splat(-0.5 / variance));
    product *= variance;
    if (product > LARGE_PRODUCT || product < 1 / LARGE_PRODUCT) {
      logSum += Math.log(product);
      product = 1;
    }
  }
  return -(logSum + Math.log(product)) / 2;
}

/** Turns each point's log densities into probabilities, and returns the sum of the logs of their totals. */
function normalize(components: i32): f64 {
  const step = 16 * pairCount;
  const end = responsibilities + step * components;
  let logSum = 0.0;
  let product = 1.0;
  for (let first = responsibilities, left = pointCount; left > 0; first += 16, left -= 2) {
    const isPoint = i32x4.lt_s(i32x4(0, 0, 1, 1), i32x4.splat(left));
    let largest = v128.load(first);
    for (let at = first + step; at < end; at += step) largest = f64x2.pmax(largest, v128.load(at));
    let sum = f64x2.splat(0);
    for (let at = first; at < end; at += step) {
      const logRatio = f64x2.sub(v128.load(at), largest);
      const counted = f64x2.ge(logRatio, f64x2.splat(NEGLIGIBLE_LOG_RATIO));
      const ratio = v128.and(exp(v128.and(logRatio, counted)), counted);
      v128.store(at, ratio);
      sum = f64x2.add(sum, ratio);
    }
    const inverse = v128.and(f64x2.div(f64x2.splat(1), sum), isPoint);
    for (let at = first; at < end; at += step) v128.store(at, f64x2.mul(v128.load(at), inverse));
    logSum += total(v128.and(largest, isPoint));
    product *= f64x2.extract_lane(sum, 0) * (left > 1 ? f64x2.extract_lane(sum, 1) : 1);
    if (product > LARGE_PRODUCT) {
      logSum += Math.log(product);
      product = 1;
    }
  }
  return logSum + Math.log(product);
}
