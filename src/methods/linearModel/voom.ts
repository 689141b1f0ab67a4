// Precision weights for counts (Law et al. 2014), as limma's `voom` gives them.
import { moments } from '../statistics/moments.js';
import { type Curve, heightAt, lowess } from './lowess.js';

const SPAN = 0.5;
/** Keeps a weight finite where the trend touches zero, as it can when genes are few or have no noise. */
const LEAST_ROOT_DEVIATION = 1e-3;

/** log2((count + 0.5) / (library + 1) × 10⁶). */
export function voomScale(counts: Float64Array, librarySizes: Float64Array, into: Float64Array): Float64Array {
  for (let column = 0; column < counts.length; column++) {
    into[column] = Math.log2(((counts[column] + 0.5) / (librarySizes[column] + 1)) * 1e6);
  }
  return into;
}

/** What takes each library's values on that scale back to log2 counts. */
function offsetsOf(librarySizes: Float64Array): Float64Array {
  return librarySizes.map((size) => Math.log2((size + 1) / 1e6));
}

/** A gene's unweighted fit on that scale. */
export interface Spread {
  mean: number;
  residualVariance: number;
}

/** The root of the standard deviation as a function of the log2 count. It is level if the genes are too few. */
export function meanVarianceTrend(genes: readonly Spread[], librarySizes: Float64Array): Curve {
  if (genes.length < 2) return { x: [0], y: [1] };
  const offset = moments(offsetsOf(librarySizes)).mean;
  return lowess(
    new Float64Array(genes.map(({ mean }) => mean + offset)),
    new Float64Array(genes.map(({ residualVariance }) => Math.sqrt(Math.sqrt(residualVariance)))),
    { span: SPAN },
  );
}

/** From a gene's values and unweighted residuals, the inverse of the variance that the trend expects of each value. */
export type Weigher = (values: Float64Array, residuals: Float64Array) => Float64Array;

/** The next gene's weights overwrite the last's. */
export function createWeigher(trend: Curve, librarySizes: Float64Array): Weigher {
  const offsets = offsetsOf(librarySizes);
  const weights = new Float64Array(offsets.length);
  return (values, residuals) => {
    for (let column = 0; column < weights.length; column++) {
      const root = Math.max(
        LEAST_ROOT_DEVIATION,
        heightAt(trend, values[column] - residuals[column] + offsets[column]),
      );
      weights[column] = 1 / (root * root * root * root);
    }
    return weights;
  };
}
