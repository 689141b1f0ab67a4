// A distribution is the address of three i32: that of its first weight, the count which that weight belongs to, and
// how many weights (f64) there are. Zeros stand on either side of the weights.
import { growMemory } from '../growMemory';

const HEADER_BYTES = 16;
/** So many sums are made at a time, and so many zeros pad the weights. */
const LANES = 8;
/** Counts that are this much less likely than the likeliest are left out of a distribution. */
export const NEGLIGIBLE: f64 = 1e-12;

let end: usize;

export function weightsOf(distribution: usize): usize {
  return load<i32>(distribution);
}

export function firstOf(distribution: usize): i32 {
  return load<i32>(distribution, 4);
}

export function lengthOf(distribution: usize): i32 {
  return load<i32>(distribution, 8);
}

/** Forgets all distributions; the next ones stand from this address on. */
export function startAt(address: usize): void {
  end = address;
  growMemory(end);
}

/** A distribution with room for so many weights. */
export function allocate(room: i32): usize {
  const distribution = end;
  startAt(end + HEADER_BYTES + 8 * (room + 3 * LANES));
  store<i32>(distribution, distribution + HEADER_BYTES + 8 * LANES);
  return distribution;
}

/** Keeps the weights `from` … `to` − 1 of its room, whose first stands for the count `offset`. */
export function keep(distribution: usize, offset: i32, from: i32, to: i32): usize {
  const before = weightsOf(distribution) + 8 * (from - LANES);
  const after = weightsOf(distribution) + 8 * to;
  for (let at = 0; at < 8 * LANES; at += 16) {
    v128.store(before + at, f64x2.splat(0));
    v128.store(after + at, f64x2.splat(0));
  }
  store<i32>(distribution, before + 8 * LANES);
  store<i32>(distribution, offset + from, 4);
  store<i32>(distribution, to - from, 8);
  return distribution;
}

/** The distribution of the sum of two counts. */
export function convolve(first: usize, second: usize): usize {
  const firstLength = lengthOf(first);
  const secondLength = lengthOf(second);
  const firstWeights = weightsOf(first);
  const secondWeights = weightsOf(second);
  let to = firstLength + secondLength - 1;
  const result = allocate(to);
  const sums = weightsOf(result);
  let greatest = f64x2.splat(0);
  for (let start = 0; start < to; start += LANES) {
    let a = f64x2.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let shift = max(0, start - firstLength + 1), stop = min(secondLength, start + LANES); shift < stop; shift++) {
      const weight = v128.load64_splat(secondWeights + 8 * shift);
      const at = firstWeights + 8 * (start - shift);
      a = f64x2.add(a, f64x2.mul(weight, v128.load(at)));
      b = f64x2.add(b, f64x2.mul(weight, v128.load(at, 16)));
      c = f64x2.add(c, f64x2.mul(weight, v128.load(at, 32)));
      d = f64x2.add(d, f64x2.mul(weight, v128.load(at, 48)));
    }
    const into = sums + 8 * start;
    v128.store(into, a);
    v128.store(into, b, 16);
    v128.store(into, c, 32);
    v128.store(into, d, 48);
    greatest = f64x2.pmax(greatest, f64x2.pmax(f64x2.pmax(a, b), f64x2.pmax(c, d)));
  }
  const least = NEGLIGIBLE * max(f64x2.extract_lane(greatest, 0), f64x2.extract_lane(greatest, 1));
  let from = 0;
  while (load<f64>(sums + 8 * from) < least) from++;
  while (load<f64>(sums + 8 * (to - 1)) < least) to--;
  return keep(result, firstOf(first) + firstOf(second), from, to);
}

/** The weight of the two counts' sum being `edge` or more, where each count beyond it weighs `ratio` times less. */
export function tailOfSum(first: usize, second: usize, edge: i32, ratio: f64): f64 {
  const lastOfSecond = firstOf(second) + lengthOf(second) - 1;
  let tail: f64 = 0;
  let fromNeededOn: f64 = 0;
  for (let needed = lastOfSecond, last = edge - firstOf(first) - lengthOf(first); needed > last; needed--) {
    fromNeededOn *= ratio;
    if (needed >= firstOf(second)) fromNeededOn += load<f64>(weightsOf(second) + 8 * (needed - firstOf(second)));
    const index = edge - needed - firstOf(first);
    if (index >= 0) tail += fromNeededOn * load<f64>(weightsOf(first) + 8 * index);
  }
  return tail;
}
