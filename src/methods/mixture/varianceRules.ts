import type { Mixture } from './Mixture.js';
import { geometricMean } from './sumOfLogs.js';

/** Sets each component's variances from its spreads, the axes being given (Celeux and Govaert 1995, section 3). */
export type VarianceRule = (mixture: Mixture) => void;

const SHAPE_PASSES = 3;

function total(values: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index];
  return sum;
}

export function equalSpheres({ components, points }: Mixture): void {
  let spread = 0;
  for (const { spreads } of components) spread += total(spreads);
  for (const { variances } of components) variances.fill(spread / (points.rows * points.columns));
}

export function varyingSpheres({ components, points }: Mixture): void {
  for (const { spreads, variances, count } of components) variances.fill(total(spreads) / (count * points.columns));
}

export function equalVolumeAndShape({ components, points }: Mixture): void {
  for (let axis = 0; axis < points.columns; axis++) {
    let spread = 0;
    for (const { spreads } of components) spread += spreads[axis];
    for (const { variances } of components) variances[axis] = spread / points.rows;
  }
}

/** Has no closed form. Shape and scales are fitted in turn, and the next EM step goes on from these scales. */
export function equalShape({ components, points, scratchVector: shape }: Mixture): void {
  const dimensions = points.columns;
  for (let pass = 0; pass < SHAPE_PASSES; pass++) {
    for (let axis = 0; axis < dimensions; axis++) shape[axis] = 0;
    for (const { spreads, scale } of components) {
      const weight = 1 / (scale * points.rows);
      for (let axis = 0; axis < dimensions; axis++) shape[axis] += weight * spreads[axis];
    }
    for (const component of components) {
      let spread = 0;
      for (let axis = 0; axis < dimensions; axis++) spread += component.spreads[axis] / shape[axis];
      component.scale = spread / (component.count * dimensions);
    }
  }
  for (const { variances, scale } of components) {
    for (let axis = 0; axis < dimensions; axis++) variances[axis] = scale * shape[axis];
  }
}

export function equalVolume({ components, points }: Mixture): void {
  let volume = 0;
  for (const { spreads, variances } of components) {
    const size = geometricMean(spreads);
    volume += size / points.rows;
    for (let axis = 0; axis < points.columns; axis++) variances[axis] = spreads[axis] / size;
  }
  for (const { variances } of components) {
    for (let axis = 0; axis < points.columns; axis++) variances[axis] *= volume;
  }
}

export function varyingVolumeAndShape({ components, points }: Mixture): void {
  for (const { spreads, variances, count } of components) {
    for (let axis = 0; axis < points.columns; axis++) variances[axis] = spreads[axis] / count;
  }
}
