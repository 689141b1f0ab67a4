// Each of these sets axes and spreads from the components' scatter matrices, which it may overwrite.
import { axes, dimensions, scales, scatters, scratchRow, scratchSquare, spreads, variances } from './layout';
import { addMultiple, clear, combine, dot, get, rotate, set } from './rows';
import { symmetricEigen } from './symmetricEigen';

function scatterOf(component: i32): usize {
  return scatters + 8 * dimensions * dimensions * component;
}

/** Each component takes the eigenvectors of its own scatter, longest first so that shapes can be shared. */
export function fitOwnAxes(components: i32): void {
  const size = dimensions;
  for (let index = 0; index < components; index++) {
    symmetricEigen(scatterOf(index), size, spreads + 8 * size * index, axes + 8 * size * size * index, scratchRow);
  }
}

/** Components of one shape share the eigenvectors of their pooled scatter. */
export function fitPooledAxes(components: i32): void {
  const size = dimensions;
  clear(scratchSquare, size * size);
  for (let index = 0; index < components; index++)
    addMultiple(scratchSquare, 1 / get(scales, index), scatterOf(index), size * size);
  symmetricEigen(scratchSquare, size, spreads, axes, scratchRow);
  for (let index = 0; index < components; index++) {
    for (let axis = 0; axis < size; axis++) {
      combine(axes + 8 * size * axis, scatterOf(index), size, size, scratchRow);
      set(spreads, size * index + axis, dot(scratchRow, axes + 8 * size * axis, size));
    }
  }
}

/**
 * Components of different shapes share axes that have no closed form. This turns every pair of axes to its best angle
 * once (after Flury and Gautschi 1986), which never lowers the likelihood.
 */
export function turnCommonAxes(components: i32): void {
  const size = dimensions;
  for (let index = 0; index < components; index++) expressInAxes(scatterOf(index));
  for (let first = 0; first < size; first++) {
    for (let second = first + 1; second < size; second++) turnToBestAngle(components, first, second);
  }
  for (let index = 0; index < components; index++) {
    for (let axis = 0; axis < size; axis++)
      set(spreads, size * index + axis, get(scatterOf(index), axis * size + axis));
  }
}

function expressInAxes(scatter: usize): void {
  const size = dimensions;
  for (let axis = 0; axis < size; axis++)
    combine(axes + 8 * size * axis, scatter, size, size, scratchSquare + 8 * size * axis);
  for (let axis = 0; axis < size; axis++) {
    for (let other = 0; other <= axis; other++) {
      const product = dot(scratchSquare + 8 * size * axis, axes + 8 * size * other, size);
      set(scatter, axis * size + other, product);
      set(scatter, other * size + axis, product);
    }
  }
}

/** Turning by θ changes Σ spread / variance as a·cos 2θ + b·sin 2θ, whose minimum is known. */
function turnToBestAngle(components: i32, first: i32, second: i32): void {
  const size = dimensions;
  let a: f64 = 0;
  let b: f64 = 0;
  for (let index = 0; index < components; index++) {
    const scatter = scatterOf(index);
    const weight = 1 / get(variances, size * index + first) - 1 / get(variances, size * index + second);
    a += (weight * (get(scatter, first * size + first) - get(scatter, second * size + second))) / 2;
    b += weight * get(scatter, first * size + second);
  }
  // (cos θ, sin θ) bisects (1, 0) and the direction of (−a, −b).
  const bisector = sqrt(a * a + b * b) - a;
  const length = sqrt(bisector * bisector + b * b);
  if (!(length > 0)) return;
  const cos = bisector / length;
  const sin = -b / length;

  rotate(axes + 8 * size * first, axes + 8 * size * second, size, cos, sin);
  for (let index = 0; index < components; index++) {
    const scatter = scatterOf(index);
    const firstRow = scatter + 8 * size * first;
    const secondRow = scatter + 8 * size * second;
    rotate(firstRow, secondRow, size, cos, sin);
    rotate(firstRow + 8 * first, firstRow + 8 * second, 1, cos, sin);
    rotate(secondRow + 8 * first, secondRow + 8 * second, 1, cos, sin);
    // The matrix stays symmetric, so its two columns are copies of the rows.
    for (let column = 0, row = scatter; column < size; column++, row += 8 * size) {
      set(row, first, get(firstRow, column));
      set(row, second, get(secondRow, column));
    }
  }
}
