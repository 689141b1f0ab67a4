// `grades` has a row of `stride` bytes for each gene, a multiple of 16. `genes` lists `height` genes in 32 bits, and
// `cuts` has 16 bytes for each of those. A gene's slot s holds the grades from the lesser of its cuts s and s + 1 to
// just below the greater.

/** A byte can count this many genes. */
const BYTE_CAPACITY = 255;

/** A slot before, between and after the `width` conditions, along which each gene's grades rise or fall. */
export function cutAtGrades(
  grades: usize,
  stride: i32,
  genes: usize,
  height: i32,
  cuts: usize,
  conditions: usize,
  width: i32,
  gradeCount: i32,
): void {
  for (let member = 0; member < height; member++, cuts += 16) {
    const row = grades + stride * load<i32>(genes + 4 * member);
    const rises = gradeAt(row, conditions, 0) < gradeAt(row, conditions, width - 1);
    for (let at = 0; at < width; at++) store<u8>(cuts + at, gradeAt(row, conditions, at), 1);
    store<u8>(cuts, select(0, gradeCount, rises));
    store<u8>(cuts + width, select(gradeCount, 0, rises), 1);
  }
}

/** One slot, within `reach` of each gene's mean grade at the conditions. */
export function cutAroundLevel(
  grades: usize,
  stride: i32,
  genes: usize,
  height: i32,
  cuts: usize,
  conditions: usize,
  width: i32,
  gradeCount: i32,
  reach: i32,
): void {
  for (let member = 0; member < height; member++, cuts += 16) {
    const row = grades + stride * load<i32>(genes + 4 * member);
    let sum = 0;
    for (let at = 0; at < width; at++) sum += gradeAt(row, conditions, at);
    const mean = (2 * sum + width) / (2 * width);
    store<u16>(cuts, max(0, mean - reach) | (min(gradeCount, mean + reach + 1) << 8));
  }
}

/** Adds to `totals`, slots × `stride` in 32 bits, the genes whose grade at the condition lies in the slot. */
export function tallySlots(
  grades: usize,
  stride: i32,
  genes: usize,
  height: i32,
  cuts: usize,
  slots: i32,
  totals: usize,
): void {
  for (let first = 0; first < height; first += BYTE_CAPACITY) {
    const end = min(height, first + BYTE_CAPACITY);
    for (let column = 0; column < stride; column += 16) {
      for (let slot = 0; slot < slots; slot++) {
        let counts = i8x16.splat(0);
        for (let member = first, cut = cuts + 16 * first + slot; member < end; member++, cut += 16) {
          const own = v128.load(grades + column + stride * load<i32>(genes + 4 * member));
          const inside = v128.xor(i8x16.lt_s(own, v128.load8_splat(cut)), i8x16.lt_s(own, v128.load8_splat(cut, 1)));
          counts = i8x16.sub(counts, inside);
        }
        addCounts(totals + 4 * (slot * stride + column), i16x8.extend_low_i8x16_u(counts));
        addCounts(totals + 4 * (slot * stride + column + 8), i16x8.extend_high_i8x16_u(counts));
      }
    }
  }
}

/** Moves to the front of the list the genes whose grade at the condition lies in the slot, and returns their number. */
export function keepInSlot(
  grades: usize,
  stride: i32,
  genes: usize,
  height: i32,
  cuts: usize,
  slot: i32,
  condition: i32,
): i32 {
  let kept = 0;
  for (let member = 0, cut = cuts + slot; member < height; member++, cut += 16) {
    const gene = load<i32>(genes + 4 * member);
    const grade = load<u8>(grades + stride * gene + condition);
    if (grade < load<u8>(cut) != grade < load<u8>(cut, 1)) store<i32>(genes + 4 * kept++, gene);
  }
  return kept;
}

function gradeAt(row: usize, conditions: usize, at: i32): i32 {
  return load<u8>(row + load<i32>(conditions + 4 * at));
}

function addCounts(address: usize, counts: v128): void {
  v128.store(address, i32x4.add(v128.load(address), i32x4.extend_low_i16x8_u(counts)));
  v128.store(address, i32x4.add(v128.load(address, 16), i32x4.extend_high_i16x8_u(counts)), 16);
}
