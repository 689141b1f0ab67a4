import erfcx from '@stdlib/math-base-special-erfcx';
import { normalTail } from '../statistics/tails.js';

/** The z with P(Z ≥ z) = p, from log10 p. It is finite for every p: 1 counts as the nearest number below it. */
export function normalScore(log10P: number): number {
  const logP = log10P * Math.LN10;
  return logP > -Math.LN2
    ? -upperQuantile(Math.log(Math.max(-Math.expm1(logP), Number.MIN_VALUE)))
    : upperQuantile(logP);
}

/** Newton's method on the logarithm of the tail, which is concave, so that the steps close in from above. */
function upperQuantile(logP: number): number {
  let z = Math.sqrt(-2 * logP);
  for (let step = Infinity; step > 1e-9 * (1 + z); z -= step) {
    step = (logP - normalTail(z) * Math.LN10) * Math.sqrt(Math.PI / 2) * erfcx(z * Math.SQRT1_2);
  }
  return z;
}

/** The same for a two-sided p, with the sign of its effect. */
export function signedScore(log10P: number, effect: number): number {
  return effect === 0 ? 0 : Math.sign(effect) * normalScore(log10P - Math.log10(2));
}
