// Passes over all genes, four at a time. `values` holds `width` columns of `stride` floats, and `profile` a float for
// each column, which sum to 0 and whose squares sum to 1. A gene with a NaN among its values scores NaN.

/** A gene whose sum of squares is less is flat, to the precision of floats. */
const LEAST_SPREAD: f32 = 1e-6;

/** Writes to `scores` each gene's correlation with the profile, or its size. */
export function correlateGenes(
  values: usize,
  stride: i32,
  width: i32,
  profile: usize,
  scores: usize,
  unsigned: bool,
): void {
  for (let gene = 0; gene < stride; gene += 4) {
    const origin = v128.load(values + 4 * gene);
    // prettier-ignore
    let sum = f32x4.splat(0), squares = sum, slope = sum;
    for (let at = 0, cell = values + 4 * gene; at < width; at++, cell += 4 * stride) {
      const value = f32x4.sub(v128.load(cell), origin);
      sum = f32x4.add(sum, value);
      squares = f32x4.add(squares, f32x4.mul(value, value));
      slope = f32x4.add(slope, f32x4.mul(value, v128.load32_splat(profile + 4 * at)));
    }
    const spread = f32x4.pmax(spreadOf(sum, squares, width), f32x4.splat(LEAST_SPREAD));
    v128.store(scores + 4 * gene, f32x4.div(unsigned ? f32x4.abs(slope) : slope, f32x4.sqrt(spread)));
  }
}

/**
 * Writes to `scores` the evidence that weighGenes.ts defines, to the precision of floats. The columns are in the
 * profile's rising order. `surprises` is laid out like `values`, in bytes; `scales` holds each gene's deviation in units
 * of the noise's, in which the slopes' mean and variance are given too.
 */
export function screenGenes(
  values: usize,
  surprises: usize,
  stride: i32,
  width: i32,
  profile: usize,
  scales: usize,
  scores: usize,
  surpriseStep: f32,
  leastResidual: f32,
  noiseFreedom: f32,
  constant: f32,
  slopeMean: f32,
  slopeVariance: f32,
  orderEvidence: f32,
  logUpright: f32,
  logInverted: f32,
): void {
  const zero = f32x4.splat(0);
  for (let gene = 0; gene < stride; gene += 4) {
    const origin = v128.load(values + 4 * gene);
    // prettier-ignore
    let sum = zero, squares = zero, slope = zero, previous = zero, trend = i32x4.splat(0);
    let surprise = loadBytes(surprises + gene);
    for (let at = 1, cell = gene + stride; at < width; at++, cell += stride) {
      const value = f32x4.sub(v128.load(values + 4 * cell), origin);
      sum = f32x4.add(sum, value);
      squares = f32x4.add(squares, f32x4.mul(value, value));
      slope = f32x4.add(slope, f32x4.mul(value, v128.load32_splat(profile + 4 * at)));
      surprise = i32x4.add(surprise, loadBytes(surprises + cell));
      trend = i32x4.add(trend, i32x4.sub(f32x4.lt(value, previous), f32x4.gt(value, previous)));
      previous = value;
    }
    if (logInverted == -Infinity) slope = f32x4.pmax(slope, zero);
    const scale = v128.load(scales + 4 * gene);
    const unexplained = f32x4.sub(spreadOf(sum, squares, width), f32x4.mul(slope, slope));
    const residual = f32x4.mul(f32x4.add(unexplained, f32x4.splat(leastResidual)), f32x4.mul(scale, scale));
    const level = f32x4.add(times(f32x4.convert_i32x4_s(surprise), surpriseStep / <f32>width), logarithm(scale));
    const misfit = logarithm(f32x4.add(f32x4.splat(1), times(residual, 1 / noiseFreedom)));
    const gap = f32x4.sub(f32x4.mul(f32x4.abs(slope), scale), f32x4.splat(slopeMean));
    const linear = f32x4.sub(
      f32x4.add(f32x4.splat(constant), times(level, <f32>(width - 1))),
      f32x4.add(times(misfit, (noiseFreedom + <f32>(width - 2)) / 2), times(f32x4.mul(gap, gap), 0.5 / slopeVariance)),
    );
    const keepsOrder = v128.andnot(i32x4.eq(i32x4.abs(trend), i32x4.splat(width - 1)), f32x4.eq(slope, zero));
    const evidence = v128.bitselect(f32x4.pmax(linear, f32x4.splat(orderEvidence)), linear, keepsOrder);
    const sign = v128.bitselect(f32x4.splat(logInverted), f32x4.splat(logUpright), f32x4.lt(slope, zero));
    v128.store(scores + 4 * gene, f32x4.add(evidence, sign));
  }
}

function spreadOf(sum: v128, squares: v128, width: i32): v128 {
  return f32x4.sub(squares, times(f32x4.mul(sum, sum), 1 / <f32>width));
}

function times(vector: v128, factor: f32): v128 {
  return f32x4.mul(vector, f32x4.splat(factor));
}

function loadBytes(address: usize): v128 {
  return i32x4.extend_low_i16x8_s(i16x8.extend_low_i8x16_s(v128.load32_zero(address)));
}

/** ln of positive floats to about 1e-5: the exponent, and the series of 2 artanh((m − 1) / (m + 1)) for the mantissa. */
function logarithm(vector: v128): v128 {
  const one = f32x4.splat(1);
  const exponent = f32x4.convert_i32x4_s(i32x4.sub(i32x4.shr_u(vector, 23), i32x4.splat(127)));
  const mantissa = v128.or(v128.and(vector, i32x4.splat(0x7fffff)), one);
  const ratio = f32x4.div(f32x4.sub(mantissa, one), f32x4.add(mantissa, one));
  const square = f32x4.mul(ratio, ratio);
  let series = f32x4.add(f32x4.splat(2.0 / 5), times(square, 2.0 / 7));
  series = f32x4.add(f32x4.splat(2.0 / 3), f32x4.mul(square, series));
  series = f32x4.add(f32x4.splat(2), f32x4.mul(square, series));
  return f32x4.add(times(exponent, Mathf.LN2), f32x4.mul(ratio, series));
}
