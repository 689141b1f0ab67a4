import { CholeskyDecomposition, Matrix, inverse } from 'ml-matrix';

export type Point = readonly number[];

export interface Observation {
  readonly point: Point;
  readonly value: number;
}

export interface Belief {
  readonly mean: number;
  readonly deviation: number;
}

interface Fit {
  readonly lengthScale: number;
  /** The inverse of the covariance's Cholesky factor: it turns correlated values into independent ones. */
  readonly whitener: number[][];
  readonly whitened: number[];
  readonly logLikelihood: number;
}

/** For points in the unit cube. */
const LENGTH_SCALES = [0.1, 0.2, 0.4, 0.8, 1.6, 3.2];
/** As shares of the signal's variance. */
const NOISE_VARIANCES = [1e-6, 1e-3, 0.03, 0.3];

/**
 * Gaussian process regression with a Matérn 5/2 kernel (Rasmussen and Williams 2006, algorithm 2.1). The length
 * scale, the noise and the signal's variance are those of the highest marginal likelihood.
 */
export function fitGaussianProcess(observations: readonly Observation[]): (point: Point) => Belief {
  const points = observations.map(({ point }) => point);
  const priorMean = observations.reduce((sum, { value }) => sum + value, 0) / observations.length;
  const centred = observations.map(({ value }) => value - priorMean);
  const { lengthScale, whitener, whitened } = LENGTH_SCALES.flatMap((scale) =>
    NOISE_VARIANCES.map((noise) => fit(points, centred, scale, noise)),
  ).reduce((best, next) => (next.logLikelihood > best.logLikelihood ? next : best));
  // Equal values say nothing of the scale; any positive one sends the search to where it has not been.
  const signalVariance = dot(whitened, whitened) / points.length || 1;

  return (point) => {
    const correlations = points.map((other) => matern(point, other, lengthScale));
    const projection = whitener.map((row) => dot(row, correlations));
    return {
      mean: priorMean + dot(projection, whitened),
      deviation: Math.sqrt(signalVariance * (1 - dot(projection, projection))),
    };
  };
}

function fit(points: readonly Point[], values: readonly number[], lengthScale: number, noise: number): Fit {
  const covariance = points.map((point, row) =>
    points.map((other, column) => matern(point, other, lengthScale) + (row === column ? noise : 0)),
  );
  const factor = new CholeskyDecomposition(new Matrix(covariance)).lowerTriangularMatrix;
  const whitener = inverse(factor).to2DArray();
  const whitened = whitener.map((row) => dot(row, values));
  const halfLogDeterminant = factor.diag().reduce((sum, entry) => sum + Math.log(entry), 0);
  const logLikelihood = (-points.length / 2) * Math.log(dot(whitened, whitened)) - halfLogDeterminant;
  return { lengthScale, whitener, whitened, logLikelihood };
}

function matern(first: Point, second: Point, lengthScale: number): number {
  let squares = 0;
  for (let axis = 0; axis < first.length; axis++) squares += (first[axis] - second[axis]) ** 2;
  const distance = Math.sqrt(5 * squares) / lengthScale;
  return (1 + distance + (distance * distance) / 3) * Math.exp(-distance);
}

function dot(first: readonly number[], second: readonly number[]): number {
  let sum = 0;
  for (let index = 0; index < first.length; index++) sum += first[index] * second[index];
  return sum;
}
