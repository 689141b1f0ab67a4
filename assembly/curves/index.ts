// The weighted sums of a local regression.
import { growMemory } from '../growMemory';

const SUM_COUNT = 5;

/** Five doubles: the sums of the weights, and of the weights times x, y, x² and x·y, with x counted from the centre. */
export const sums: usize = (__heap_base + 15) & ~15;
/** The points' x, then their y, then their trust: `stride` doubles for each. */
export const points: usize = sums + 16 * SUM_COUNT;

export function reserve(stride: i32): void {
  growMemory(points + 24 * stride);
}

function keep(index: i32, pair: v128): void {
  store<f64>(sums + 8 * index, f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1));
}

/**
 * Fills `sums` from the points `from` … `to` − 1, each weighted by its trust and the tricube of its distance as a share
 * of `reach`. That is 1 within `margin` of the centre, and 0 within `margin` of the reach. One more point is read.
 */
export function sumNeighbours(stride: i32, from: i32, to: i32, centre: f64, reach: f64, margin: f64): void {
  const one = f64x2.splat(1);
  const centres = f64x2.splat(centre);
  const scale = f64x2.splat(reach > 0 ? 1 / reach : 0);
  const near = f64x2.splat(margin);
  const far = f64x2.splat(1 - margin);
  // prettier-ignore
  let total = f64x2.splat(0), sumX = total, sumY = total, sumXX = total, sumXY = total;
  for (let point = from; point < to; point += 2) {
    const at = points + 8 * point;
    const offset = f64x2.sub(v128.load(at), centres);
    const distance = f64x2.mul(f64x2.abs(offset), scale);
    const cube = v128.and(f64x2.mul(f64x2.mul(distance, distance), distance), f64x2.gt(distance, near));
    const nearness = v128.and(f64x2.sub(one, cube), f64x2.le(distance, far));
    const trust = point + 1 < to ? v128.load(at + 16 * stride) : v128.load64_zero(at + 16 * stride);
    const weight = f64x2.mul(f64x2.mul(trust, nearness), f64x2.mul(nearness, nearness));
    const weightedX = f64x2.mul(weight, offset);
    const y = v128.load(at + 8 * stride);
    total = f64x2.add(total, weight);
    sumX = f64x2.add(sumX, weightedX);
    sumY = f64x2.add(sumY, f64x2.mul(weight, y));
    sumXX = f64x2.add(sumXX, f64x2.mul(weightedX, offset));
    sumXY = f64x2.add(sumXY, f64x2.mul(weightedX, y));
  }
  keep(0, total);
  keep(1, sumX);
  keep(2, sumY);
  keep(3, sumXX);
  keep(4, sumXY);
}
