import betaln from '@stdlib/math-base-special-betaln';
import erfc from '@stdlib/math-base-special-erfc';
import erfcx from '@stdlib/math-base-special-erfcx';
import gammainc from '@stdlib/math-base-special-gammainc';
import gammaln from '@stdlib/math-base-special-gammaln';
import { rememberLast } from '../rememberLast.js';

// Libraries return these tails as probabilities, which underflow at 1e-308; strong genes lie far below that.

const logBeta = rememberLast(betaln);

/** A natural logarithm of a probability as `log10P`: rounding may not lift it above 0, and it is never −0. */
export function toLog10P(logP: number): number {
  return logP >= 0 ? 0 : logP / Math.LN10;
}

/** log10 P(Z ≥ z) for a standard normal Z. */
export function normalTail(z: number): number {
  if (z < 0) return toLog10P(Math.log1p(-erfc(-z * Math.SQRT1_2) / 2));
  return toLog10P(Math.log(erfcx(z * Math.SQRT1_2) / 2) - (z * z) / 2);
}

/** log10 P(|Z| ≥ |z|). */
export function twoSidedTail(z: number): number {
  return Math.min(0, normalTail(Math.abs(z)) + Math.log10(2));
}

/** log10 P(X ≥ statistic) for a chi-square X, by the continued fraction of the incomplete gamma function (DLMF 8.9). */
export function chiSquareTail(statistic: number, df: number): number {
  const shape = df / 2;
  const x = statistic / 2;
  if (x < shape + 1) return toLog10P(Math.log1p(-gammainc(x, shape)));
  const fraction = continuedFraction(
    (step) => step * (shape - step),
    (step) => x - shape + 2 * step + 1,
  );
  return toLog10P(shape * Math.log(x) - x - gammaln(shape) - Math.log(fraction));
}

/** log10 P(F ≥ statistic) for Snedecor's F; with one numerator degree of freedom, the two-sided tail of t = √F. */
export function fTail(statistic: number, numeratorDf: number, denominatorDf: number): number {
  if (denominatorDf === Infinity) return chiSquareTail(statistic * numeratorDf, numeratorDf);
  const a = denominatorDf / 2;
  const b = numeratorDf / 2;
  const odds = (statistic * numeratorDf) / denominatorDf;
  if (odds * (a + 1) > b + 1) return toLog10P(logIncompleteBeta(1 / odds, a, b));
  return toLog10P(Math.log1p(-Math.exp(logIncompleteBeta(odds, b, a))));
}

/** log10 P(T ≥ t) for Student's T. */
export function tTail(t: number, df: number): number {
  const beyondSize = fTail(t * t, 1, df) - Math.log10(2);
  return t >= 0 ? beyondSize : toLog10P(Math.log1p(-(10 ** beyondSize)));
}

/** ln Iₓ(a, b) at x = odds / (1 + odds), by DLMF 8.17.22, which converges quickly for x < (a + 1) / (a + b + 2). */
function logIncompleteBeta(odds: number, a: number, b: number): number {
  const x = odds / (1 + odds);
  const fraction = continuedFraction(
    (step) => {
      const half = step >> 1;
      const product = step % 2 === 0 ? half * (b - half) : -(a + half) * (a + b + half);
      return (product * x) / ((a + step - 1) * (a + step));
    },
    () => 1,
  );
  return (
    -a * Math.log1p(1 / odds) - b * Math.log1p(odds) - (a > b ? logBeta(a, b) : logBeta(b, a)) - Math.log(a * fraction)
  );
}

/** b₀ + a₁ / (b₁ + a₂ / (b₂ + …)), by Lentz's method. */
function continuedFraction(a: (step: number) => number, b: (step: number) => number): number {
  let value = b(0);
  let numeratorRatio = value;
  let denominatorRatio = 0;
  for (let step = 1, change = Infinity; Math.abs(change - 1) > 1e-15; step++) {
    const partialNumerator = a(step);
    const partialDenominator = b(step);
    numeratorRatio = partialDenominator + partialNumerator / numeratorRatio;
    denominatorRatio = 1 / (partialDenominator + partialNumerator * denominatorRatio);
    change = numeratorRatio * denominatorRatio;
    value *= change;
  }
  return value;
}
