import { dotProduct } from './dotProduct.js';
import type { Mixture } from './Mixture.js';
import { projectRows } from './projectRows.js';
import { rotatePlane } from './rotatePlane.js';
import { symmetricEigen } from './symmetricEigen.js';
import type { VarianceRule } from './varianceRules.js';

/** Sets axes and variances from the components' scatter matrices, which it may overwrite. */
export type AxisRule = (mixture: Mixture, fitVariances: VarianceRule) => void;

/** The axes are the columns of the data, along which the spreads are already measured. */
export function columnAxes(mixture: Mixture, fitVariances: VarianceRule): void {
  fitVariances(mixture);
}

/** Each component takes the eigenvectors of its own scatter, longest first so that shapes can be shared. */
export function ownAxes(mixture: Mixture, fitVariances: VarianceRule): void {
  for (const { scatter, spreads, axes } of mixture.components) symmetricEigen(scatter, spreads, axes);
  fitVariances(mixture);
}

/** Components of one shape share the eigenvectors of their pooled scatter. */
export function pooledAxes(mixture: Mixture, fitVariances: VarianceRule): void {
  const { components, points, scratchSquare, scratchVector } = mixture;
  const size = points.columns;
  const { axes } = components[0];
  for (let cell = 0; cell < scratchSquare.length; cell++) scratchSquare[cell] = 0;
  for (const { scatter, scale } of components) {
    for (let cell = 0; cell < scatter.length; cell++) scratchSquare[cell] += scatter[cell] / scale;
  }
  symmetricEigen(scratchSquare, scratchVector, axes);
  for (const { scatter, spreads } of components) {
    projectRows(axes, scatter, size, scratchSquare);
    for (let axis = 0; axis < size; axis++)
      spreads[axis] = dotProduct(scratchSquare, axis * size, axes, axis * size, size);
  }
  fitVariances(mixture);
}

/**
 * Components of different shapes share axes that have no closed form. Each EM step turns every pair of axes to its
 * best angle once (after Flury and Gautschi 1986), which never lowers the likelihood.
 */
export function commonAxes(mixture: Mixture, fitVariances: VarianceRule): void {
  if (mixture.iterations === 0) pooledAxes(mixture, fitVariances);
  const size = mixture.points.columns;
  expressScatterInAxes(mixture);
  for (let first = 0; first < size; first++) {
    for (let second = first + 1; second < size; second++) turnToBestAngle(mixture, first, second);
  }
  for (const { scatter, spreads } of mixture.components) {
    for (let axis = 0; axis < size; axis++) spreads[axis] = scatter[axis * size + axis];
  }
  fitVariances(mixture);
}

function expressScatterInAxes({ components, points, scratchSquare: half }: Mixture): void {
  const size = points.columns;
  const { axes } = components[0];
  for (const { scatter } of components) {
    projectRows(axes, scatter, size, half);
    projectRows(half, axes, size, scatter);
  }
}

/** Turning by θ changes Σ spread / variance as a·cos 2θ + b·sin 2θ, whose minimum is known. */
function turnToBestAngle({ components, points }: Mixture, first: number, second: number): void {
  const size = points.columns;
  let a = 0;
  let b = 0;
  for (const { scatter, variances } of components) {
    const weight = 1 / variances[first] - 1 / variances[second];
    a += (weight * (scatter[first * size + first] - scatter[second * size + second])) / 2;
    b += weight * scatter[first * size + second];
  }
  // (cos θ, sin θ) bisects (1, 0) and the direction of (−a, −b).
  const bisector = Math.sqrt(a * a + b * b) - a;
  const length = Math.sqrt(bisector * bisector + b * b);
  if (!(length > 0)) return;
  const cos = bisector / length;
  const sin = -b / length;

  rotatePlane(components[0].axes, size, first, second, cos, sin);
  for (const { scatter } of components) {
    rotatePlane(scatter, size, first, second, cos, sin);
    for (let offset = 0; offset < scatter.length; offset += size) {
      const value = scatter[offset + first];
      const other = scatter[offset + second];
      scatter[offset + first] = cos * value + sin * other;
      scatter[offset + second] = cos * other - sin * value;
    }
  }
}
