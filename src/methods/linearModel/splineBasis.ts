import { indexes } from '../../base/collections.js';
import { sortedQuantile } from '../statistics/sortedQuantile.js';
import { Reflections } from './Reflections.js';

const ORDER = 4;

/** The ends of x and, between them, `degrees` − 1 evenly spaced quantiles. */
export function splineKnots(x: ArrayLike<number>, degrees: number): number[] {
  const sorted = Float64Array.from(x).sort();
  return indexes(degrees + 1).map((knot) => sortedQuantile(sorted, knot / degrees));
}

/** A derivative of each B-spline of an order at x, by the recurrence of Cox and de Boor (de Boor 1978, chapter 10). */
function bSplines(knots: number[], order: number, x: number, derivative = 0): number[] {
  const holds = (index: number): boolean =>
    x === knots.at(-1) ? knots[index] < x && knots[index + 1] === x : knots[index] <= x && x < knots[index + 1];
  if (order === 1) return indexes(knots.length - 1).map((index) => Number(holds(index)));
  const lower = bSplines(knots, order - 1, x, Math.max(0, derivative - 1));
  const share = (index: number): number => lower[index] && lower[index] / (knots[index + order - 1] - knots[index]);
  return indexes(knots.length - order).map((index) =>
    derivative > 0
      ? (order - 1) * (share(index) - share(index + 1))
      : (x - knots[index]) * share(index) + (knots[index + order] - x) * share(index + 1),
  );
}

/**
 * The natural cubic splines on these distinct knots, without the constant, as R's `ns` gives them. Any basis has the same
 * fit, but limma's F with weights depends on which it is. Two knots give x itself, so that its coefficient is the slope.
 */
export function splineBasis(knots: readonly number[]): (x: number) => number[] {
  if (knots.length === 2) return (x) => [x - knots[0]];
  const ends = [knots[0], knots.at(-1)!];
  const padded = [...knots, ...indexes(ORDER - 1).flatMap(() => ends)].sort((first, second) => first - second);
  const curvatures = new Reflections();
  for (const end of ends) curvatures.add(bSplines(padded, ORDER, end, 2).slice(1));
  return (x) => [...curvatures.rotate(Float64Array.from(bSplines(padded, ORDER, x).slice(1)))].slice(ends.length);
}
