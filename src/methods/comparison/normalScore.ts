import erfcx from '@stdlib/math-base-special-erfcx';

/** The z with P(Z ≥ z) = p, from log10 p. It is finite for every p: 1 counts as the nearest number below it. */
export function normalScore(log10P: number): number {
  const logP = log10P * Math.LN10;
  return logP > -Math.LN2
    ? -upperQuantile(Math.log(Math.max(-Math.expm1(logP), Number.MIN_VALUE)))
    : upperQuantile(logP);
}

/** Newton's method on the logarithm of the tail, from Hastings's approximation (Abramowitz and Stegun, 26.2.22). */
function upperQuantile(logP: number): number {
  const t = Math.sqrt(-2 * logP);
  let z = t - (2.30753 + 0.27061 * t) / (1 + (0.99229 + 0.04481 * t) * t);
  for (let step = Infinity; Math.abs(step) > 1e-8 * (1 + z); z -= step) {
    const scaled = erfcx(z * Math.SQRT1_2);
    step = (logP - Math.log(scaled / 2) + (z * z) / 2) * Math.sqrt(Math.PI / 2) * scaled;
  }
  return z;
}

/** The same for a two-sided p, with the sign of its effect. */
export function signedScore(log10P: number, effect: number): number {
  return effect === 0 ? 0 : Math.sign(effect) * normalScore(log10P - Math.log10(2));
}
