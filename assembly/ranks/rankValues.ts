import { keys, order, ranks, sorted, spare, values } from './layout';
import { MOST_DIGIT_BITS, radixSort } from './radixSort';

/** Up to this length, a run is left to the insertion sort. */
const SMALL_RUN = 16;
/** Adding this leaves a number's nearest integer in the low bits of the sum. */
const ROUNDER: f64 = 2 ** 52;

/** Σ (t³ − t) over the blocks of t tied values. */
export let tieSum: f64;
/** While a run is being ordered, its entries of `order` hold a cell above these bits. */
let indexBits: i32;

/** Fills `order`, `ranks` and `tieSum` from the first `length` values, stably. Returns how many are present. */
export function rankValues(length: i32): i32 {
  countUp(order, length, 1);
  countUp(ranks, length, 2);
  const count = copyValues(length) ? dropMissing(length) : length;
  tieSum = 0;
  indexBits = 32 - clz(length);
  if (count > SMALL_RUN) rankLargeRun(0, count);
  else rankSmallRun(0, count);
  for (let at = order, end = at + 4 * count, mask = i32x4.splat((1 << indexBits) - 1); at < end; at += 16) {
    v128.store(at, v128.and(v128.load(at), mask));
  }
  return count;
}

/** Writes 0, step, 2 · step and so on. */
function countUp(start: usize, count: i32, step: i32): void {
  let four = i32x4.mul(i32x4(0, 1, 2, 3), i32x4.splat(step));
  for (let at = start; at < start + 4 * count; at += 16) {
    v128.store(at, four);
    four = i32x4.add(four, i32x4.splat(4 * step));
  }
}

/** Copies the values to `sorted`, and tells whether any is missing. */
function copyValues(length: i32): bool {
  store<f64>(values + 8 * length, 0);
  let missing = i32x4.splat(0);
  for (let from = values, to = sorted, end = from + 8 * length; from < end; from += 16, to += 16) {
    const pair = v128.load(from);
    missing = v128.or(missing, f64x2.ne(pair, pair));
    v128.store(to, pair);
  }
  return v128.any_true(missing);
}

function dropMissing(length: i32): i32 {
  let count = 0;
  for (let index = 0, toOrder = order, toSorted = sorted; index < length; index++) {
    const value = load<f64>(values + 8 * index);
    if (isNaN(value)) continue;
    store<f64>(toSorted + 8 * count, value);
    store<i32>(toOrder + 4 * count++, index);
  }
  return count;
}

export function valueAt(position: i32): f64 {
  return load<f64>(values + 8 * (load<i32>(order + 4 * position) & ((1 << indexBits) - 1)));
}

/**
 * Close to linear time: the range is cut into many more equal cells than there are values, a radix sort orders the
 * values by cell, and those that share a cell form a run of their own. The run's values stand at the start of `sorted`.
 */
function rankLargeRun(start: i32, end: i32): void {
  const count = end - start;
  v128.store(sorted + 8 * count, v128.load64_splat(sorted));
  let lows = v128.load64_splat(sorted);
  let highs = lows;
  for (let at = sorted, last = at + 8 * count; at < last; at += 16) {
    lows = f64x2.pmin(lows, v128.load(at));
    highs = f64x2.pmax(highs, v128.load(at));
  }
  const lowest = min(f64x2.extract_lane(lows, 0), f64x2.extract_lane(lows, 1));
  const highest = max(f64x2.extract_lane(highs, 0), f64x2.extract_lane(highs, 1));
  if (lowest == highest) {
    rankTies(start, end);
    return;
  }
  const bits = min(32 - indexBits, 2 * min(MOST_DIGIT_BITS, 31 - clz(count)));
  writeKeys(order + 4 * start, count, lowest, highest, bits);
  radixSort(keys, spare, count, indexBits, bits);
  memory.copy(order + 4 * start, keys, 4 * count);
  rankSharedCells(start, end);
}

function writeKeys(indexes: usize, count: i32, lowest: f64, highest: f64, bits: i32): void {
  const from = sorted;
  const to = keys;
  const shift = indexBits;
  const mask = (1 << shift) - 1;
  const scale = <f64>((1 << bits) - 1) / (highest - lowest);
  if (scale > 0 && scale < Infinity) {
    for (let offset = 0; offset < 4 * count; offset += 16) {
      const first = roundedCells(v128.load(from + 2 * offset), lowest, scale);
      const second = roundedCells(v128.load(from + 2 * offset, 16), lowest, scale);
      const cells = i32x4.shl(v128.shuffle<i32>(first, second, 0, 2, 4, 6), shift);
      v128.store(to + offset, v128.or(cells, v128.and(v128.load(indexes + offset), i32x4.splat(mask))));
    }
    return;
  }
  // The range is infinite, or too narrow to divide.
  const coarsening = max<i64>(0, 64 - clz(ordinal(highest) - ordinal(lowest)) - bits);
  for (let offset = 0; offset < 4 * count; offset += 4) {
    const cell = <i32>((ordinal(load<f64>(from + 2 * offset)) - ordinal(lowest)) >>> coarsening);
    store<i32>(to + offset, (cell << shift) | (load<i32>(indexes + offset) & mask));
  }
}

function roundedCells(pair: v128, lowest: f64, scale: f64): v128 {
  return f64x2.add(f64x2.mul(f64x2.sub(pair, f64x2.splat(lowest)), f64x2.splat(scale)), f64x2.splat(ROUNDER));
}

/** A double's place among all doubles, counted from zero. */
function ordinal(value: f64): i64 {
  const magnitude = reinterpret<i64>(abs(value));
  return value < 0 ? -magnitude : magnitude;
}

function rankSharedCells(start: i32, end: i32): void {
  const entries = order;
  const shift = indexBits;
  while (start + 1 < end) {
    const at = entries + 4 * start;
    const changes = i32x4.shr_u(v128.xor(v128.load(at), v128.load(at, 4)), shift);
    if (i32x4.all_true(changes)) {
      start += 4;
      continue;
    }
    start += ctz(i32x4.bitmask(i32x4.eq(changes, i32x4.splat(0))));
    const cell = load<i32>(entries + 4 * start) >>> shift;
    let next = start + 1;
    while (next < end && load<i32>(entries + 4 * next) >>> shift == cell) next++;
    if (next - start > SMALL_RUN) {
      for (let position = start; position < next; position++) {
        store<f64>(sorted + 8 * (position - start), valueAt(position));
      }
      rankLargeRun(start, next);
    } else if (next <= end) {
      rankSmallRun(start, next);
    }
    start = next;
  }
}

function rankSmallRun(start: i32, end: i32): void {
  for (let next = start + 1; next < end; next++) {
    const entry = load<i32>(order + 4 * next);
    const value = valueAt(next);
    let position = next;
    for (; position > start && valueAt(position - 1) > value; position--) {
      store<i32>(order + 4 * position, load<i32>(order + 4 * (position - 1)));
    }
    store<i32>(order + 4 * position, entry);
  }
  for (let next = start + 1; next < end; start = next++) {
    while (next < end && valueAt(next) == valueAt(start)) next++;
    if (next - start > 1) rankTies(start, next);
  }
}

function rankTies(start: i32, end: i32): void {
  for (let at = ranks + 4 * start, last = ranks + 4 * end; at < last; at += 4) store<i32>(at, start + end - 1);
  const size = <f64>(end - start);
  tieSum += size * (size * size - 1);
}
