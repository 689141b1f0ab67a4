// How much each of 16 thresholds lowers a node's weighted impurity (Breiman et al. 1984), up to a constant of the node.
// `classes` holds, for each class in the node, its weight and then its padded columns, the bootstrap's repeats included.
import { countLeft, countLeftWide, listBytes, MOST_COLUMNS } from './countLeft';

/** The result, as 16 f32. */
export const gains = memory.data(64, 64);

const STEPS_PER_BIT = 16;
/** At [n][left]: n times the entropy of parting n into `left` and the rest, in sixteenths of a bit. */
const partEntropy = memory.data(256 * 256 * 2, 64);
/** The same for n under 16, where a row fits into one vector of bytes. */
const smallPartEntropy = memory.data(16 * 16, 64);

export function fillEntropyTables(): void {
  for (let n = 2; n <= MOST_COLUMNS; n++) {
    for (let left = 1; left < n; left++) {
      const bits = left * Math.log2(<f64>n / left) + (n - left) * Math.log2(<f64>n / (n - left));
      const steps = <i32>nearest(bits * STEPS_PER_BIT);
      store<u16>(partEntropy + (n * 256 + left) * 2, steps);
      if (n < 16) store<u8>(smallPartEntropy + n * 16 + left, steps);
    }
  }
}

const counts = memory.data(64, 64);

/** The information gain in a node that weighs at most `MOST_COLUMNS`: its parting's entropy less that of its classes'. */
export function lightEntropyGains(row: usize, classes: usize, end: usize, weight: i32): void {
  let allLeft = i8x16.splat(0);
  let low = allLeft;
  let high = allLeft;
  do {
    const classWeight = load<i32>(classes);
    const left = countLeft(row, classes + 4, classWeight);
    allLeft = i8x16.add(allLeft, left);
    if (classWeight < 16) {
      const steps = i8x16.swizzle(v128.load(smallPartEntropy + classWeight * 16), left);
      low = i16x8.add(low, i16x8.extend_low_i8x16_u(steps));
      high = i16x8.add(high, i16x8.extend_high_i8x16_u(steps));
    } else {
      v128.store(counts, left);
      low = i16x8.add(low, lookUpEntropy(classWeight, counts));
      high = i16x8.add(high, lookUpEntropy(classWeight, counts + 8));
    }
    classes += 4 + listBytes(classWeight);
  } while (classes < end);
  v128.store(counts, allLeft);
  storeGains(gains, i16x8.sub(lookUpEntropy(weight, counts), low));
  storeGains(gains + 32, i16x8.sub(lookUpEntropy(weight, counts + 8), high));
}

function lookUpEntropy(n: i32, lefts: usize): v128 {
  const table = partEntropy + n * 512;
  let steps = v128.load16_splat(table + <usize>load<u8>(lefts) * 2);
  steps = v128.load16_lane(table + <usize>load<u8>(lefts, 1) * 2, steps, 1);
  steps = v128.load16_lane(table + <usize>load<u8>(lefts, 2) * 2, steps, 2);
  steps = v128.load16_lane(table + <usize>load<u8>(lefts, 3) * 2, steps, 3);
  steps = v128.load16_lane(table + <usize>load<u8>(lefts, 4) * 2, steps, 4);
  steps = v128.load16_lane(table + <usize>load<u8>(lefts, 5) * 2, steps, 5);
  steps = v128.load16_lane(table + <usize>load<u8>(lefts, 6) * 2, steps, 6);
  return v128.load16_lane(table + <usize>load<u8>(lefts, 7) * 2, steps, 7);
}

function storeGains(target: usize, steps: v128): void {
  v128.store(target, f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(steps)));
  v128.store(target, f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(steps)), 16);
}

const leftWeights = memory.data(64, 64);

/** The information gain in any node. `terms` holds n·ln n as f32, for n up to the node's weight. */
export function entropyGains(row: usize, classes: usize, end: usize, weight: i32, terms: usize): void {
  clear(gains);
  clear(leftWeights);
  do {
    const classWeight = load<i32>(classes);
    countLeftWide(row, classes + 4, classWeight, counts);
    for (let at: usize = 0; at < 64; at += 16) {
      v128.store(gains + at, f32x4.add(v128.load(gains + at), lookUpTerms(terms, classWeight, counts + at)));
      v128.store(leftWeights + at, i32x4.add(v128.load(leftWeights + at), v128.load(counts + at)));
    }
    classes += 4 + listBytes(classWeight);
  } while (classes < end);
  for (let at: usize = 0; at < 64; at += 16) {
    v128.store(gains + at, f32x4.sub(v128.load(gains + at), lookUpTerms(terms, weight, leftWeights + at)));
  }
}

/** The term of each of four `lefts` plus that of the rest of n. */
function lookUpTerms(terms: usize, n: i32, lefts: usize): v128 {
  const first = load<usize>(lefts) * 4;
  const second = load<usize>(lefts, 4) * 4;
  const third = load<usize>(lefts, 8) * 4;
  const fourth = load<usize>(lefts, 12) * 4;
  const last = terms + n * 4;
  return f32x4.add(
    gather(terms + first, terms + second, terms + third, terms + fourth),
    gather(last - first, last - second, last - third, last - fourth),
  );
}

function gather(first: usize, second: usize, third: usize, fourth: usize): v128 {
  const half = v128.load32_lane(second, v128.load32_zero(first), 1);
  return v128.load32_lane(fourth, v128.load32_lane(third, half, 2), 3);
}

const leftSquares = memory.data(64, 64);
const rightSquares = memory.data(64, 64);

/** The fall in Gini impurity: on each side, the sum of the squared class weights over the side's weight. */
export function giniGains(row: usize, classes: usize, end: usize, weight: i32): void {
  clear(leftWeights);
  clear(leftSquares);
  clear(rightSquares);
  do {
    const classWeight = load<i32>(classes);
    countLeftWide(row, classes + 4, classWeight, counts);
    const whole = f32x4.splat(<f32>classWeight);
    addSquares(0, whole);
    addSquares(16, whole);
    addSquares(32, whole);
    addSquares(48, whole);
    classes += 4 + listBytes(classWeight);
  } while (classes < end);
  const one = f32x4.splat(1);
  for (let at: usize = 0; at < 64; at += 16) {
    const left = v128.load(leftWeights + at);
    const right = f32x4.sub(f32x4.splat(<f32>weight), left);
    const leftPurity = f32x4.div(v128.load(leftSquares + at), f32x4.pmax(left, one));
    v128.store(gains + at, f32x4.add(leftPurity, f32x4.div(v128.load(rightSquares + at), f32x4.pmax(right, one))));
  }
}

function addSquares(at: usize, whole: v128): void {
  const left = f32x4.convert_i32x4_s(v128.load(counts + at));
  const right = f32x4.sub(whole, left);
  v128.store(leftWeights + at, f32x4.add(v128.load(leftWeights + at), left));
  v128.store(leftSquares + at, f32x4.add(v128.load(leftSquares + at), f32x4.mul(left, left)));
  v128.store(rightSquares + at, f32x4.add(v128.load(rightSquares + at), f32x4.mul(right, right)));
}

function clear(lanes: usize): void {
  const zero = i32x4.splat(0);
  v128.store(lanes, zero);
  v128.store(lanes, zero, 16);
  v128.store(lanes, zero, 32);
  v128.store(lanes, zero, 48);
}
