import { sortKeys } from './sortKeys';

const BIN_COUNT = 256;
/** The key of the greatest value in each bin, and of every sixteenth bin. */
const cuts = memory.data(BIN_COUNT * 4, 64);
const pivots = memory.data(16 * 4, 64);

/**
 * Fills `levels` (256 f32) and `bins` (a byte a sample) from `values` (an f64 a sample) and the columns in `training`
 * (i32), and returns their median. `keys` has room for twice as many i32 as `training`.
 */
export function binGene(
  values: usize,
  sampleCount: i32,
  training: usize,
  trainingCount: i32,
  keys: usize,
  levels: usize,
  bins: usize,
): f32 {
  let present = 0;
  for (let index = 0; index < trainingCount; index++) {
    const value = <f32>load<f64>(values + load<i32>(training + index * 4) * 8);
    store<i32>(keys + present * 4, keyOf(value));
    present += i32(!isNaN(value));
  }
  if (present === 0) {
    memory.fill(levels, 0, BIN_COUNT * 4);
    memory.fill(bins, 0, sampleCount);
    return 0;
  }

  sortKeys(keys, keys + trainingCount * 4, present);
  placeLevels(keys, present, levels);
  placeCuts(levels);
  const median = <f32>((valueAt(keys, (present - 1) >> 1) + valueAt(keys, present >> 1)) / 2);
  for (let sample = 0; sample < sampleCount; sample++) {
    const value = <f32>load<f64>(values + sample * 8);
    const key = i32x4.splat(keyOf(isNaN(value) ? median : value));
    const first = countBelow(pivots, key) * 16;
    store<u8>(bins + sample, first + countBelow(cuts + first * 4, key));
  }
  return median;
}

/** An integer that sorts as the value does. Adding zero makes −0 and 0 one. */
function keyOf(value: f32): i32 {
  return flipNegative(reinterpret<i32>(value + 0));
}

function valueAt(keys: usize, index: i32): f64 {
  return reinterpret<f32>(flipNegative(load<i32>(keys + index * 4)));
}

function flipNegative(bits: i32): i32 {
  return bits ^ ((bits >> 31) >>> 1);
}

/**
 * Puts each distinct value at the bin of its mid-rank, which keeps a block of tied zeros apart from its neighbours.
 * The bins left over divide the gaps evenly, so that a threshold can lie halfway between any two samples.
 */
function placeLevels(sorted: usize, count: i32, levels: usize): void {
  let lastBin = -1;
  let lastValue = valueAt(sorted, 0);
  // Ranks that can only fall into a bin already taken are skipped.
  for (let rank = 0, end = 0; rank < count; rank = max(end, ((lastBin + 1) * count) / BIN_COUNT)) {
    const key = load<i32>(sorted + rank * 4);
    let start = rank;
    while (start > end && load<i32>(sorted + (start - 1) * 4) === key) start--;
    end = rank + 1;
    while (end < count && load<i32>(sorted + end * 4) === key) end++;
    const bin = ((start + end) * (BIN_COUNT / 2)) / count;
    if (bin === lastBin) continue;

    const value = valueAt(sorted, rank);
    const step = (value - lastValue) / (bin - lastBin);
    for (let between = lastBin + 1; between < bin; between++) {
      store<f32>(levels + between * 4, <f32>(lastValue + step * (between - lastBin)));
    }
    store<f32>(levels + bin * 4, <f32>value);
    lastBin = bin;
    lastValue = value;
  }
  for (let bin = lastBin + 1; bin < BIN_COUNT; bin++) store<f32>(levels + bin * 4, <f32>lastValue);
}

/** Halfway between levels, rounded down so that neighbours in single precision stay apart. */
function placeCuts(levels: usize): void {
  for (let bin = 0; bin < BIN_COUNT - 1; bin++) {
    const midpoint = (<f64>load<f32>(levels + bin * 4) + load<f32>(levels + bin * 4, 4)) / 2;
    store<i32>(cuts + bin * 4, keyOf(<f32>midpoint) - i32(<f32>midpoint > midpoint));
  }
  store<i32>(cuts + (BIN_COUNT - 1) * 4, i32.MAX_VALUE);
  for (let pivot = 0; pivot < 16; pivot++) store<i32>(pivots + pivot * 4, load<i32>(cuts + (pivot * 16 + 15) * 4));
}

/** How many of 16 keys are less than `key`. */
function countBelow(keys: usize, key: v128): i32 {
  const low = i16x8.narrow_i32x4_s(i32x4.gt_s(key, v128.load(keys)), i32x4.gt_s(key, v128.load(keys, 16)));
  const high = i16x8.narrow_i32x4_s(i32x4.gt_s(key, v128.load(keys, 32)), i32x4.gt_s(key, v128.load(keys, 48)));
  return popcnt(i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)));
}
