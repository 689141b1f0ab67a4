import type { DenseMatrix } from '../DenseMatrix.js';
import { type CovarianceModel, isEllipsoidal, oneComponentModel } from './covarianceModels.js';
import { meanColumnVariance } from './meanColumnVariance.js';
import { Mixture } from './Mixture.js';
import { describeFit, type MixtureFit } from './MixtureFit.js';
import { runEm } from './runEm.js';

/** Tighter than a search can afford, since EM can cross plateaus on which it gains less than 1e-8 a step. */
const DEFAULT_TOLERANCE = 1e-10;

/** Fits one Gaussian mixture by EM from `start`, each point's component counted from 0. Null if the fit is singular. */
export function fitMixture(
  points: DenseMatrix,
  start: ArrayLike<number>,
  { model, tolerance = DEFAULT_TOLERANCE }: { model: CovarianceModel; tolerance?: number },
): MixtureFit | null {
  const columnVariance = meanColumnVariance(points);
  if (columnVariance === 0) return null;
  const components = 1 + Array.from(start).reduce((largest, component) => Math.max(largest, component));
  if (components === 1) model = oneComponentModel(model);
  const mixture = new Mixture(points, { maxComponents: components, ellipsoidal: isEllipsoidal(model) });
  mixture.startFrom(start, components);
  const outcome = runEm(mixture, { model, tolerance, columnVariance, target: -Infinity });
  return outcome && describeFit(mixture, model, outcome);
}
