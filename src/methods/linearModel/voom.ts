// Precision weights for counts (Law et al. 2014), as limma's `voom` gives them.
import { moments } from '../statistics/moments.js';
import { type Curve, heightAt, lowess } from './lowess.js';

const SPAN = 0.5;
/** Keeps a weight finite where the trend touches zero, as it can when genes are few or have no noise. */
const LEAST_ROOT_DEVIATION = 1e-3;

/** Most counts are whole numbers below this, whose logarithms are looked up. */
const LOG_COUNTS = Float64Array.from({ length: 4096 }, (_, count) => Math.log2(count + 0.5));

/** What puts a gene's counts on voom's scale, log2((count + 0.5) / (library + 1) × 10⁶). The next gene overwrites them. */
export function createVoomScale(librarySizes: Float64Array): (counts: Float64Array) => Float64Array {
  const offsets = offsetsOf(librarySizes);
  const values = new Float64Array(offsets.length);
  return (counts) => {
    for (let column = 0; column < values.length; column++) {
      const count = counts[column];
      const isTabled = count === (count | 0) && count < LOG_COUNTS.length;
      values[column] = (isTabled ? LOG_COUNTS[count | 0] : Math.log2(count + 0.5)) - offsets[column];
    }
    return values;
  };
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
