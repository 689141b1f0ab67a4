// The inner loops only read. Where reads may not overtake writes, as on many cloud hosts, that is faster.

/** A difference of sums of squares that is a smaller share of them than this has lost too many digits. */
const LEAST_SAFE_SHARE = 1e-3;

/** Three doubles: the MSA, and the sums of squared residues and of squared deviations from the genes' means. */
export const results: usize = memory.data(24, 16);

/**
 * Fills `results`. `rows` lists the address of each gene's row of doubles, and `offsets` each condition's place within
 * a row in bytes. `moments` takes two doubles a gene. All three have room for three more items.
 */
export function measure(rows: usize, height: i32, offsets: usize, width: i32, moments: usize): void {
  v128.store(rows + 4 * height, v128.load32_splat(rows));
  v128.store(offsets + 4 * width, v128.load32_splat(offsets));
  measureGenes(rows, height, offsets, width, moments);
  measureConditions(rows, height, offsets, width, moments);
}

/** Each gene's mean and inverse deviation, for four genes at a time: two in each vector. */
function measureGenes(rows: usize, height: i32, offsets: usize, width: i32, moments: usize): void {
  let squares = 0.0;
  for (let gene = 0; gene < height; gene += 4) {
    const a = load<usize>(rows + 4 * gene);
    const b = load<usize>(rows + 4 * gene, 4);
    const c = load<usize>(rows + 4 * gene, 8);
    const d = load<usize>(rows + 4 * gene, 12);
    // Measured from its first value, a constant gene is exactly 0 and one pass gives an accurate variance.
    const leftOrigin = loadPair(load<usize>(offsets), a, b);
    const rightOrigin = loadPair(load<usize>(offsets), c, d);
    // prettier-ignore
    let leftSum = f64x2.splat(0), rightSum = leftSum, leftSquares = leftSum, rightSquares = leftSum;
    for (let at = offsets + 4, end = offsets + 4 * width; at < end; at += 4) {
      const left = f64x2.sub(loadPair(load<usize>(at), a, b), leftOrigin);
      const right = f64x2.sub(loadPair(load<usize>(at), c, d), rightOrigin);
      leftSum = f64x2.add(leftSum, left);
      rightSum = f64x2.add(rightSum, right);
      leftSquares = addSquare(leftSquares, left);
      rightSquares = addSquare(rightSquares, right);
    }
    squares += sumOfFirst(height - gene, storeMoments(moments + 16 * gene, leftOrigin, leftSum, leftSquares, width));
    squares += sumOfFirst(
      height - gene - 2,
      storeMoments(moments + 16 * gene + 32, rightOrigin, rightSum, rightSquares, width),
    );
  }
  store<f64>(results, squares, 16);
}

/** Returns the two genes' sums of squared deviations. A constant gene's inverse deviation is taken as 0. */
function storeMoments(address: usize, origin: v128, sum: v128, squares: v128, width: i32): v128 {
  const shift = f64x2.mul(sum, f64x2.splat(1.0 / width));
  const spread = f64x2.sub(squares, f64x2.mul(sum, shift));
  const mean = f64x2.add(origin, shift);
  const scale = v128.and(f64x2.sqrt(f64x2.div(f64x2.splat(width - 1), spread)), f64x2.gt(spread, f64x2.splat(0)));
  v128.store(address, v128.shuffle<f64>(mean, scale, 0, 2));
  v128.store(address + 16, v128.shuffle<f64>(mean, scale, 1, 3));
  return spread;
}

/** The band and the column sums of the deviations, for four conditions at a time. */
function measureConditions(rows: usize, height: i32, offsets: usize, width: i32, moments: usize): void {
  let area = 0.0;
  let squaredSums = 0.0;
  for (let condition = 0; condition < width; condition += 4) {
    const a = load<usize>(offsets + 4 * condition);
    const b = load<usize>(offsets + 4 * condition, 4);
    const c = load<usize>(offsets + 4 * condition, 8);
    const d = load<usize>(offsets + 4 * condition, 12);
    // prettier-ignore
    let leftSum = f64x2.splat(0), leftLower = f64x2.splat(Infinity), leftUpper = f64x2.splat(-Infinity);
    // prettier-ignore
    let rightSum = leftSum, rightLower = leftLower, rightUpper = leftUpper;
    for (let at = rows, end = rows + 4 * height, own = moments; at < end; at += 4, own += 16) {
      const row = load<usize>(at);
      const mean = v128.load64_splat(own);
      const scale = v128.load64_splat(own, 8);
      const left = f64x2.sub(loadPair(row, a, b), mean);
      const right = f64x2.sub(loadPair(row, c, d), mean);
      leftSum = f64x2.add(leftSum, left);
      rightSum = f64x2.add(rightSum, right);
      leftLower = f64x2.pmin(leftLower, f64x2.mul(left, scale));
      leftUpper = f64x2.pmax(leftUpper, f64x2.mul(left, scale));
      rightLower = f64x2.pmin(rightLower, f64x2.mul(right, scale));
      rightUpper = f64x2.pmax(rightUpper, f64x2.mul(right, scale));
    }
    squaredSums += sumOfFirst(width - condition, f64x2.mul(leftSum, leftSum));
    squaredSums += sumOfFirst(width - condition - 2, f64x2.mul(rightSum, rightSum));
    area += areaOfPair(f64x2.sub(leftUpper, leftLower), condition, width);
    area += areaOfPair(f64x2.sub(rightUpper, rightLower), condition + 2, width);
  }
  const squares = load<f64>(results, 16);
  const residueSquares = squares - squaredSums / height;
  store<f64>(results, area);
  store<f64>(
    results,
    residueSquares > LEAST_SAFE_SHARE * squares ? residueSquares : smallResidues(rows, height, offsets, width, moments),
    8,
  );
}

/** The residues are also the deviations, within a column, of the gaps from the first gene, which do not cancel. */
function smallResidues(rows: usize, height: i32, offsets: usize, width: i32, moments: usize): f64 {
  let residueSquares = 0.0;
  for (let condition = 0; condition < width; condition++) {
    const offset = load<usize>(offsets + 4 * condition);
    const first = load<f64>(load<usize>(rows) + offset) - load<f64>(moments);
    let sum = 0.0;
    let squares = 0.0;
    for (let gene = 1; gene < height; gene++) {
      const gap = load<f64>(load<usize>(rows + 4 * gene) + offset) - load<f64>(moments + 16 * gene) - first;
      sum += gap;
      squares += gap * gap;
    }
    residueSquares += squares - (sum * sum) / height;
  }
  return residueSquares;
}

function areaOfPair(bands: v128, condition: i32, width: i32): f64 {
  return (
    f64x2.extract_lane(bands, 0) * shareOfArea(condition, width) +
    f64x2.extract_lane(bands, 1) * shareOfArea(condition + 1, width)
  );
}

/** Half for each trapezoid that the condition bounds. */
function shareOfArea(condition: i32, width: i32): f64 {
  return condition < width ? <f64>(i32(condition > 0) + i32(condition < width - 1)) / 2 : 0;
}

function loadPair(base: usize, first: usize, second: usize): v128 {
  return v128.load64_lane(base + second, v128.load64_zero(base + first), 1);
}

function addSquare(sum: v128, value: v128): v128 {
  return f64x2.add(sum, f64x2.mul(value, value));
}

function sumOfFirst(lanes: i32, pair: v128): f64 {
  const kept = v128.and(pair, i32x4.lt_s(i32x4(0, 0, 1, 1), i32x4.splat(lanes)));
  return f64x2.extract_lane(kept, 0) + f64x2.extract_lane(kept, 1);
}
