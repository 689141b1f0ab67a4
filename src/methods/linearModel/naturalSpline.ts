import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { sortedQuantile } from '../statistics/sortedQuantile.js';

/**
 * The least-squares natural cubic spline of y on x with `knotCount` knots at evenly spaced quantiles of x, its ends
 * included (Hastie, Tibshirani and Friedman 2009, section 5.2.1). Two knots give a line; x must not be constant.
 */
export function naturalSpline(
  x: readonly number[],
  y: readonly number[],
  knotCount: number,
): { at: (x: number) => number; parameterCount: number } {
  const sorted = Float64Array.from(x).sort();
  const toUnit = (value: number): number => (value - sorted[0]) / (sorted[sorted.length - 1] - sorted[0]);
  const quantiles = Array.from({ length: knotCount }, (_, index) => sortedQuantile(sorted, index / (knotCount - 1)));
  const knots = [...new Set(quantiles.map(toUnit))];

  function basisAt(value: number): number[] {
    const unit = toUnit(value);
    const cubics = knots
      .slice(0, -1)
      .map((knot) => (Math.max(0, unit - knot) ** 3 - Math.max(0, unit - 1) ** 3) / (1 - knot));
    const last = cubics.pop()!;
    return [1, unit, ...cubics.map((cubic) => cubic - last)];
  }

  const decomposition = new SingularValueDecomposition(new Matrix(x.map(basisAt)));
  const weights = decomposition.solve(Matrix.columnVector(y)).getColumn(0);
  return {
    at: (value) => basisAt(value).reduce((sum, term, index) => sum + term * weights[index], 0),
    parameterCount: decomposition.rank,
  };
}
