function total(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

function addProduct(sum: v128, first: v128, second: v128): v128 {
  return f64x2.add(sum, f64x2.mul(first, second));
}

/** Adding this rounds to an integer, and leaves that integer with a double's exponent bias in the low bits. */
const ROUNDER: f64 = 2 ** 52 + 1023;

/** eˣ to nine digits, for x from −700 to 0: 2ⁿ times the Taylor series of the remainder x − n·ln 2. */
function exp(x: v128): v128 {
  const biased = addProduct(f64x2.splat(ROUNDER), x, f64x2.splat(Math.LOG2E));
  const r = addProduct(x, f64x2.sub(biased, f64x2.splat(ROUNDER)), f64x2.splat(-Math.LN2));
  const r2 = f64x2.mul(r, r);
  const low = addProduct(linear(1, 1, r), r2, linear(1.0 / 2, 1.0 / 6, r));
  const top = addProduct(linear(1.0 / 720, 1.0 / 5040, r), r2, f64x2.splat(1.0 / 40320));
  const high = addProduct(linear(1.0 / 24, 1.0 / 120, r), r2, top);
  return f64x2.mul(addProduct(low, f64x2.mul(r2, r2), high), i64x2.shl(biased, 52));
}

function linear(intercept: f64, slope: f64, x: v128): v128 {
  return addProduct(f64x2.splat(intercept), f64x2.splat(slope), x);
}

// Exported inline, functions of vectors would draw a warning meant for those that JavaScript calls.
export { addProduct, exp, total };
