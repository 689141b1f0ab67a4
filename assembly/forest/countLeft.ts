/** The most columns that `countLeft` takes: its counts are bytes, and it reads columns four at a time. */
export const MOST_COLUMNS = 252;

/**
 * Bins 8, 24 … 248, each the first on the right of a split. They and the rows are lowered by 128, because processors
 * compare signed bytes in one step and unsigned ones in two.
 */
const thresholds = memory.data<i8>([-120, -104, -88, -72, -56, -40, -24, -8, 8, 24, 40, 56, 72, 88, 104, 120], 16);

/** Readies a row of bins for counting. Lists of columns are padded with `sampleCount`, which never counts. */
export function prepareRow(row: usize, sampleCount: i32): void {
  store<u8>(row + sampleCount, 255);
  const signs = i8x16.splat(-128);
  for (let at = row; at <= row + sampleCount; at += 32) {
    v128.store(at, v128.xor(v128.load(at), signs));
    v128.store(at, v128.xor(v128.load(at, 16), signs), 16);
  }
}

/** The bytes that a padded list of `count` columns takes. */
export function listBytes(count: i32): usize {
  return ((count + 3) & ~3) * 4;
}

/** For each of the 16 thresholds, in a byte: how many of the listed columns (at least one) lie on its left. */
export function countLeft(row: usize, columns: usize, count: i32): v128 {
  const limits = v128.load(thresholds);
  const end = columns + count * 4;
  let counts = i8x16.splat(0);
  do {
    const first = i8x16.gt_s(limits, v128.load8_splat(row + load<usize>(columns)));
    const second = i8x16.gt_s(limits, v128.load8_splat(row + load<usize>(columns, 4)));
    const third = i8x16.gt_s(limits, v128.load8_splat(row + load<usize>(columns, 8)));
    const fourth = i8x16.gt_s(limits, v128.load8_splat(row + load<usize>(columns, 12)));
    counts = i8x16.sub(counts, i8x16.add(i8x16.add(first, second), i8x16.add(third, fourth)));
    columns += 16;
  } while (columns < end);
  return counts;
}

/** `countLeft` for any number of columns, stored as 16 i32. */
export function countLeftWide(row: usize, columns: usize, count: i32, target: usize): void {
  let first = i32x4.splat(0);
  let second = first;
  let third = first;
  let fourth = first;
  for (; count > 0; count -= MOST_COLUMNS, columns += MOST_COLUMNS * 4) {
    const counts = countLeft(row, columns, min(count, MOST_COLUMNS));
    const low = i16x8.extend_low_i8x16_u(counts);
    const high = i16x8.extend_high_i8x16_u(counts);
    first = i32x4.add(first, i32x4.extend_low_i16x8_u(low));
    second = i32x4.add(second, i32x4.extend_high_i16x8_u(low));
    third = i32x4.add(third, i32x4.extend_low_i16x8_u(high));
    fourth = i32x4.add(fourth, i32x4.extend_high_i16x8_u(high));
  }
  v128.store(target, first);
  v128.store(target, second, 16);
  v128.store(target, third, 32);
  v128.store(target, fourth, 48);
}
