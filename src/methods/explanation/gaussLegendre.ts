/** Newton's method doubles the correct digits at each step, and starts with two. */
const NEWTON_STEPS = 6;

/** The Gauss–Legendre rule on [0, 1] (DLMF 3.5(v)), exact for polynomials of degree below 2 × `count`. */
export function gaussLegendre(count: number): { points: Float64Array; weights: Float64Array } {
  const points = new Float64Array(count);
  const weights = new Float64Array(count);
  for (let index = 0; index < count; index++) {
    let root = Math.cos((Math.PI * (index + 0.75)) / (count + 0.5));
    let slope = 0;
    for (let step = 0; step < NEWTON_STEPS; step++) {
      let [previous, value] = [1, root];
      for (let degree = 2; degree <= count; degree++) {
        [previous, value] = [value, ((2 * degree - 1) * root * value - (degree - 1) * previous) / degree];
      }
      slope = (count * (previous - root * value)) / (1 - root * root);
      root -= value / slope;
    }
    points[index] = (1 - root) / 2;
    weights[index] = 1 / ((1 - root * root) * slope * slope);
  }
  return { points, weights };
}
