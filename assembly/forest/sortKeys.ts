const DIGIT_VALUES = 256;
const TABLE_BYTES = DIGIT_VALUES * 4;
const offsets = memory.data(4 * TABLE_BYTES, 16);

/** Sorts `count` signed 32-bit keys in place, a byte at a time. `spare` has room for as many. */
export function sortKeys(keys: usize, spare: usize, count: i32): void {
  const bytes = <usize>count * 4;
  memory.fill(offsets, 0, 4 * TABLE_BYTES);
  for (let at = keys; at < keys + bytes; at += 4) {
    const key = load<i32>(at);
    take(cellOf(key, 0));
    take(cellOf(key, 1));
    take(cellOf(key, 2));
    take(cellOf(key, 3));
  }
  accumulate(0, spare);
  accumulate(1, keys);
  accumulate(2, spare);
  accumulate(3, keys);
  scatter(keys, bytes, 0);
  scatter(spare, bytes, 1);
  scatter(keys, bytes, 2);
  scatter(spare, bytes, 3);
}

function cellOf(key: i32, digit: i32): usize {
  const unsigned = digit === 3 ? key ^ i32.MIN_VALUE : key;
  return offsets + digit * TABLE_BYTES + ((unsigned >>> (digit * 8)) & 255) * 4;
}

/** Returns the cell's value and advances it by one key. */
function take(cell: usize): usize {
  const value = load<usize>(cell);
  store<usize>(cell, value + 4);
  return value;
}

/** Turns the room that each value of the digit needs into the address where its keys go. */
function accumulate(digit: i32, target: usize): void {
  const table = offsets + digit * TABLE_BYTES;
  for (let cell = table; cell < table + TABLE_BYTES; cell += 4) {
    const room = load<usize>(cell);
    store<usize>(cell, target);
    target += room;
  }
}

function scatter(source: usize, bytes: usize, digit: i32): void {
  for (let at = source; at < source + bytes; at += 4) {
    const key = load<i32>(at);
    store<i32>(take(cellOf(key, digit)), key);
  }
}
