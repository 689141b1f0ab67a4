import type { Mixture } from './Mixture.js';
import type { VarianceRule } from './varianceRules.js';

/** Sets axes and variances from the components' scatter matrices, which it may overwrite. */
export type AxisRule = (mixture: Mixture, fitVariances: VarianceRule) => void;

/** The axes are the columns of the data, along which the spreads are already measured. */
export function columnAxes(mixture: Mixture, fitVariances: VarianceRule): void {
  fitVariances(mixture);
}

export function ownAxes(mixture: Mixture, fitVariances: VarianceRule): void {
  mixture.fitAxes('fitOwnAxes');
  fitVariances(mixture);
}

export function pooledAxes(mixture: Mixture, fitVariances: VarianceRule): void {
  mixture.fitAxes('fitPooledAxes');
  fitVariances(mixture);
}

/** They start as the pooled ones, and are turned a little at each step of EM. */
export function commonAxes(mixture: Mixture, fitVariances: VarianceRule): void {
  if (mixture.iterations === 0) pooledAxes(mixture, fitVariances);
  mixture.fitAxes('turnCommonAxes');
  fitVariances(mixture);
}
