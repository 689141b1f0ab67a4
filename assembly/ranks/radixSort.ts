export const MOST_DIGIT_BITS = 10;
const lowCursors = memory.data(4 << MOST_DIGIT_BITS, 16);
const highCursors = memory.data(4 << MOST_DIGIT_BITS, 16);

/**
 * Sorts `count` 32-bit keys, stably, by the `bits` bits above their lowest `skipped`, as two digits. `keys` and `spare`
 * have room for three more.
 *
 * Four keys are read before anything is written. Many cloud hosts forbid a read to overtake a write whose address is
 * not yet known (Speculative Store Bypass Disable), and one at a time is then up to four times slower.
 */
export function radixSort(keys: usize, spare: usize, count: i32, skipped: i32, bits: i32): void {
  const lowBits = bits / 2;
  const highShift = skipped + lowBits;
  const lowMask = (1 << lowBits) - 1;
  const highMask = (1 << (bits - lowBits)) - 1;
  const bytes = (4 * count + 15) & ~15;
  v128.store(keys + 4 * count, i32x4.splat(-1));

  memory.fill(lowCursors, 0, 4 * (lowMask + 1));
  memory.fill(highCursors, 0, 4 * (highMask + 1));
  for (let at = keys; at < keys + bytes; at += 16) {
    const four = v128.load(at);
    advanceFour(cursorsOf(four, lowCursors, skipped, lowMask));
    advanceFour(cursorsOf(four, highCursors, highShift, highMask));
  }
  startCursors(lowCursors, lowMask, spare);
  startCursors(highCursors, highMask, keys);
  scatter(keys, bytes, lowCursors, skipped, lowMask);
  scatter(spare, bytes, highCursors, highShift, highMask);
}

function cursorsOf(four: v128, cursors: usize, shift: i32, mask: i32): v128 {
  const digits = v128.and(i32x4.shr_u(four, shift), i32x4.splat(mask));
  return i32x4.add(i32x4.splat(<i32>cursors), i32x4.shl(digits, 2));
}

/** Returns the cursor's value, and moves it on by one key. */
function advance(cursor: usize): usize {
  const address = load<usize>(cursor);
  store<usize>(cursor, address + 4);
  return address;
}

function advanceFour(cursors: v128): void {
  advance(i32x4.extract_lane(cursors, 0));
  advance(i32x4.extract_lane(cursors, 1));
  advance(i32x4.extract_lane(cursors, 2));
  advance(i32x4.extract_lane(cursors, 3));
}

/** Turns the room that each digit needs into the address where its keys go. */
function startCursors(cursors: usize, lastDigit: i32, target: usize): void {
  for (let cursor = cursors; cursor <= cursors + 4 * lastDigit; cursor += 4) {
    const room = load<usize>(cursor);
    store<usize>(cursor, target);
    target += room;
  }
}

function scatter(source: usize, bytes: i32, cursors: usize, shift: i32, mask: i32): void {
  let next = v128.load(source);
  let nextCursors = cursorsOf(next, cursors, shift, mask);
  for (let at = source; at < source + bytes; at += 16) {
    const four = next;
    const lanes = nextCursors;
    next = v128.load(at, 16);
    nextCursors = cursorsOf(next, cursors, shift, mask);
    const a = advance(i32x4.extract_lane(lanes, 0));
    const b = advance(i32x4.extract_lane(lanes, 1));
    const c = advance(i32x4.extract_lane(lanes, 2));
    const d = advance(i32x4.extract_lane(lanes, 3));
    v128.store32_lane(a, four, 0);
    v128.store32_lane(b, four, 1);
    v128.store32_lane(c, four, 2);
    v128.store32_lane(d, four, 3);
  }
}
