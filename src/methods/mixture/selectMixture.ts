import type { DenseMatrix } from '../DenseMatrix.js';
import {
  countParameters,
  COVARIANCE_MODELS,
  type CovarianceModel,
  isEllipsoidal,
  oneComponentModel,
} from './covarianceModels.js';
import { meanColumnVariance } from './meanColumnVariance.js';
import { Mixture } from './Mixture.js';
import { describeFit, type MixtureFit } from './MixtureFit.js';
import { runEm } from './runEm.js';
import { StartingPartitions } from './StartingPartitions.js';

/** With fewer points an ellipsoid fits noise, and BIC rewards it for breaking a class into fragments. */
const POINTS_PER_DIMENSION_FOR_ELLIPSOIDS = 5;
const SEARCH_TOLERANCE = 1e-5;

/** A model is tried no further once its BIC has twice in a row failed to rise and trails the best by this much. */
const HOPELESS_BIC_GAP = 50;

/** Ellipsoidal models get a single start once points × dimensions², the work of one of their steps, exceeds this. */
const COSTLY_STEP = 200_000;

interface Contender {
  model: CovarianceModel;
  /** The best BIC it reached with the last number of components. */
  bic: number;
  /** How many added components in a row have not raised it. */
  setbacks: number;
}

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

  /** Runs a model from each start for as long as it may overtake the best fit, and returns the highest BIC seen. */
  function tryModel(model: CovarianceModel, components: number, starts: Int32Array[]): number {
    const penalty = countParameters(model, components, points.columns) * Math.log(points.rows);
    if (isEllipsoidal(model) && points.rows * points.columns ** 2 > COSTLY_STEP) {
      starts = [best?.components === components ? best.assignments : starts[0]];
    }
    let highest = -Infinity;
    for (const start of starts) {
      const target = best ? (best.bic + penalty) / 2 : -Infinity;
      mixture.startFrom(start, components);
      const outcome = runEm(mixture, { model, tolerance: SEARCH_TOLERANCE, columnVariance, target });
      if (!outcome) continue;
      if (outcome.logLikelihood > target) best = describeFit(mixture, model, outcome);
      highest = Math.max(highest, 2 * outcome.logLikelihood - penalty);
    }
    return highest;
  }
  const isHopeless = ({ bic, setbacks }: Contender): boolean =>
    setbacks >= 2 && best !== null && bic < best.bic - HOPELESS_BIC_GAP;

  const whole = [new Int32Array(points.rows)];
  const unsplit = new Map(
    [...new Set(models.map(oneComponentModel))].map((model) => [model, tryModel(model, 1, whole)]),
  );
  let contenders = models.map((model) => ({ model, bic: unsplit.get(oneComponentModel(model))!, setbacks: 0 }));
  for (let components = 2; components <= Math.min(maxComponents, points.rows) && contenders.length > 0; components++) {
    const starts = partitions.into(components);
    // With the leader first, the others meet a high target and are given up early.
    for (const contender of contenders.sort((first, second) => second.bic - first.bic)) {
      const bic = tryModel(contender.model, components, starts);
      contender.setbacks = bic > contender.bic ? 0 : contender.setbacks + 1;
      contender.bic = bic;
    }
    contenders = contenders.filter((contender) => !isHopeless(contender));
  }
  return best;
}
