/** Added to each gene's variance, in cells, so that two genes do not look alike for sharing one outlying sample. */
const PRIOR_CELLS: f32 = 2;

/** Writes to `counts`, as floats, the number of set bits in each row. A row has `stride` bytes, a multiple of 8. */
export function countBits(bits: usize, counts: usize, rows: i32, stride: i32): void {
  for (let row = 0, own = bits; row < rows; row++, own += stride) {
    store<f32>(counts + 4 * row, countShared(own, own, stride));
  }
}

/** Writes to `scores` each row's correlation with the row `anchor`, or its size. A row has `columns` bits in use. */
export function correlateBits(
  bits: usize,
  counts: usize,
  rows: i32,
  stride: i32,
  columns: f32,
  anchor: i32,
  scores: usize,
  unsigned: bool,
): void {
  const own = bits + anchor * stride;
  const ownCount = load<f32>(counts + 4 * anchor);
  const ownSpread = ownCount * (columns - ownCount) + PRIOR_CELLS * columns;
  for (let row = 0, other = bits; row < rows; row++, other += stride) {
    const both = countShared(own, other, stride);
    const count = load<f32>(counts + 4 * row);
    const spread = count * (columns - count) + PRIOR_CELLS * columns;
    const correlation = (columns * both - ownCount * count) / sqrt(ownSpread * spread);
    store<f32>(scores + 4 * row, unsigned ? abs(correlation) : correlation);
  }
}

function countShared(first: usize, second: usize, stride: i32): f32 {
  let count: i64 = 0;
  for (let at = 0; at < stride; at += 8) count += popcnt(load<i64>(first + at) & load<i64>(second + at));
  return <f32>i32(count);
}
