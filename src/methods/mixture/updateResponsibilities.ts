import { type CovarianceModel, isEllipsoidal } from './covarianceModels.js';
import type { Component, Mixture } from './Mixture.js';
import { projectRows } from './projectRows.js';
import { sumOfLogs } from './sumOfLogs.js';

/** A density this far below a point's largest, in logs, counts as zero, so that the M step can skip it. */
const NEGLIGIBLE_LOG_RATIO = -20;

/** The E step: each point's posterior probability of each component. Returns the log-likelihood. */
export function updateResponsibilities(mixture: Mixture, model: CovarianceModel): number {
  const { components, points, rotatedPoints, scratchVector: rotatedMean } = mixture;
  const ellipsoidal = isEllipsoidal(model);
  const sharesAxes = model[2] === 'E';
  for (let index = 0; index < components.length; index++) {
    const component = components[index];
    if (ellipsoidal) {
      const { axes } = components[sharesAxes ? 0 : index];
      if (index === 0 || !sharesAxes) projectRows(points.values, axes, points.columns, rotatedPoints);
      projectRows(component.mean, axes, points.columns, rotatedMean);
      writeLogDensities(mixture, component, index, rotatedPoints, rotatedMean);
    } else {
      writeLogDensities(mixture, component, index, points.values, component.mean);
    }
  }
  return normalize(mixture) - (points.rows * points.columns * Math.log(2 * Math.PI)) / 2;
}

/** Log of proportion × density without the 2π term, for points and a mean given in the component's axes. */
function writeLogDensities(
  mixture: Mixture,
  { count, variances }: Component,
  index: number,
  coordinates: Float64Array,
  mean: Float64Array,
): void {
  const { responsibilities, scratchPrecisions: precisions } = mixture;
  const { rows, columns } = mixture.points;
  const stride = mixture.components.length;
  const logPeak = Math.log(count / rows) - sumOfLogs(variances) / 2;
  for (let axis = 0; axis < columns; axis++) precisions[axis] = 1 / variances[axis];
  for (let point = 0; point < rows; point++) {
    let distance = 0;
    for (let axis = 0; axis < columns; axis++) {
      const deviation = coordinates[point * columns + axis] - mean[axis];
      distance += deviation * deviation * precisions[axis];
    }
    responsibilities[point * stride + index] = logPeak - distance / 2;
  }
}

/** Turns each point's log densities into probabilities, and returns the sum of the logs of their totals. */
function normalize({ responsibilities, components, points }: Mixture): number {
  const stride = components.length;
  let logSum = 0;
  let product = 1;
  for (let from = 0; from < points.rows * stride; from += stride) {
    const to = from + stride;
    let largest = responsibilities[from];
    for (let cell = from + 1; cell < to; cell++) if (responsibilities[cell] > largest) largest = responsibilities[cell];
    let sum = 0;
    for (let cell = from; cell < to; cell++) {
      const logRatio = responsibilities[cell] - largest;
      const ratio = logRatio === 0 ? 1 : logRatio < NEGLIGIBLE_LOG_RATIO ? 0 : Math.exp(logRatio);
      responsibilities[cell] = ratio;
      sum += ratio;
    }
    const inverse = 1 / sum;
    for (let cell = from; cell < to; cell++) responsibilities[cell] *= inverse;
    logSum += largest;
    product *= sum;
    if (product > 1e100) {
      logSum += Math.log(product);
      product = 1;
    }
  }
  return logSum + Math.log(product);
}
