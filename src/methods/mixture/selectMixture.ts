import type { DenseMatrix } from '../DenseMatrix.js';
import { countParameters, COVARIANCE_MODELS, isEllipsoidal, oneComponentModel } from './covarianceModels.js';
import { meanColumnVariance } from './meanColumnVariance.js';
import { Mixture } from './Mixture.js';
import { describeFit, type MixtureFit } from './MixtureFit.js';
import { DEFAULT_TOLERANCE, runEm } from './runEm.js';
import { StartingPartitions } from './StartingPartitions.js';

/** With fewer points an ellipsoid fits noise, and BIC rewards it for breaking a class into fragments. */
const POINTS_PER_DIMENSION_FOR_ELLIPSOIDS = 5;

/**
 * The Gaussian mixture with the best BIC over covariance models, 1 to `maxComponents` components and several starts
 * (Fraley and Raftery 2002). Null if the points do not differ.
 */
export function selectMixture(
  points: DenseMatrix,
  { maxComponents, seed }: { maxComponents: number; seed: number },
): MixtureFit | null {
  const columnVariance = meanColumnVariance(points);
  if (columnVariance === 0) return null;
  const ellipsoidal = points.rows >= POINTS_PER_DIMENSION_FOR_ELLIPSOIDS * points.columns;
  const models = COVARIANCE_MODELS.filter((model) => ellipsoidal || !isEllipsoidal(model));
  const mixture = new Mixture(points, { maxComponents, ellipsoidal });
  const partitions = new StartingPartitions(points, seed);

  let best: MixtureFit | null = null;
  for (let components = 1; components <= Math.min(maxComponents, points.rows); components++) {
    const starts = partitions.into(components);
    for (const model of models) {
      if (components === 1 && model !== oneComponentModel(model)) continue;
      const penalty = countParameters(model, components, points.columns) * Math.log(points.rows);
      for (const start of starts) {
        const target: number = best ? (best.bic + penalty) / 2 : -Infinity;
        mixture.startFrom(start, components);
        const outcome = runEm(mixture, { model, tolerance: DEFAULT_TOLERANCE, columnVariance, target });
        if (outcome && outcome.logLikelihood > target) best = describeFit(mixture, model, outcome);
      }
    }
  }
  return best;
}
