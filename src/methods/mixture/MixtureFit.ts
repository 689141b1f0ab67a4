import { countParameters, type CovarianceModel } from './covarianceModels.js';
import type { Mixture } from './Mixture.js';
import type { EmOutcome } from './runEm.js';
import { geometricMean } from './sumOfLogs.js';

export interface MixtureFit extends EmOutcome {
  model: CovarianceModel;
  components: number;
  /** The number of free parameters. */
  parameters: number;
  /** 2 · logLikelihood − parameters · ln(points) (Schwarz 1978); higher is better. */
  bic: number;
  /** Each point's most probable component, from 0. */
  assignments: Int32Array;
  /** Each component's det(covariance)^(1 / dimensions), the λ of Celeux and Govaert (1995). */
  volumes: number[];
  iterations: number;
}

/** Copies a finished run out of the working memory. */
export function describeFit(mixture: Mixture, model: CovarianceModel, outcome: EmOutcome): MixtureFit {
  const { points, iterations } = mixture;
  const components = mixture.components.length;
  const assignments = mixture.assignments();
  const parameters = countParameters(model, components, points.columns);
  const bic = 2 * outcome.logLikelihood - parameters * Math.log(points.rows);
  const volumes = mixture.components.map(({ variances }) => geometricMean(variances));
  return { model, components, parameters, bic, assignments, volumes, iterations, ...outcome };
}
