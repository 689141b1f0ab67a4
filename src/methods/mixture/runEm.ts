import { COVARIANCE_RULES, type CovarianceModel, isEllipsoidal } from './covarianceModels.js';
import type { Mixture } from './Mixture.js';

const MAX_ITERATIONS = 1000;

/** Shares of the mean column variance. A lone component cannot close in on a few points, so only rounding limits it. */
const LEAST_VARIANCE_OF_SEVERAL = 1e-4;
const LEAST_VARIANCE_OF_ONE = 1e-12;

/** A run is given up when this many more steps, each gaining as much as the last, would not reach its target. */
const PATIENCE = 10;

export interface EmOptions {
  model: CovarianceModel;
  /** The relative change of the log-likelihood at which to stop. */
  tolerance: number;
  /** The points' mean column variance, against which a covariance is judged singular. */
  columnVariance: number;
  /** The log-likelihood below which the fit is of no use. */
  target: number;
}

export interface EmOutcome {
  logLikelihood: number;
  converged: boolean;
}

/** Runs EM (Dempster, Laird and Rubin 1977) from the mixture's responsibilities. Null if it turns singular. */
export function runEm(mixture: Mixture, { model, tolerance, columnVariance, target }: EmOptions): EmOutcome | null {
  const { fitAxes, fitVariances } = COVARIANCE_RULES[model];
  const leastShare = mixture.components.length > 1 ? LEAST_VARIANCE_OF_SEVERAL : LEAST_VARIANCE_OF_ONE;
  const ellipsoidal = isEllipsoidal(model);
  const orientation = model[2];
  let logLikelihood = -Infinity;
  while (mixture.iterations < MAX_ITERATIONS) {
    mixture.measureComponents(ellipsoidal);
    fitAxes(mixture, fitVariances);
    if (isSingular(mixture, leastShare * columnVariance)) return null;
    const previous = logLikelihood;
    logLikelihood = mixture.updateResponsibilities(orientation);
    mixture.iterations++;
    const gain = logLikelihood - previous;
    if (Math.abs(gain) <= tolerance * (1 + Math.abs(logLikelihood))) return { logLikelihood, converged: true };
    if (logLikelihood + PATIENCE * gain < target) break;
  }
  return { logLikelihood, converged: false };
}

/** A collapsed component leaves NaN among the variances, which fails the comparison too. */
function isSingular({ components }: Mixture, leastVariance: number): boolean {
  for (const { count, variances } of components) {
    if (count === 0) return true;
    for (let axis = 0; axis < variances.length; axis++) if (!(variances[axis] >= leastVariance)) return true;
  }
  return false;
}
