import { type AxisRule, columnAxes, commonAxes, ownAxes, pooledAxes } from './axisRules.js';
import {
  equalShape,
  equalSpheres,
  equalVolume,
  equalVolumeAndShape,
  type VarianceRule,
  varyingSpheres,
  varyingVolumeAndShape,
} from './varianceRules.js';

/**
 * The covariance structures of Celeux and Govaert (1995). The letters say whether volume, shape and orientation are
 * Equal between components, Varying, or the Identity.
 */
export const COVARIANCE_RULES = {
  EII: { fitAxes: columnAxes, fitVariances: equalSpheres },
  VII: { fitAxes: columnAxes, fitVariances: varyingSpheres },
  EEI: { fitAxes: columnAxes, fitVariances: equalVolumeAndShape },
  VEI: { fitAxes: columnAxes, fitVariances: equalShape },
  EVI: { fitAxes: columnAxes, fitVariances: equalVolume },
  VVI: { fitAxes: columnAxes, fitVariances: varyingVolumeAndShape },
  EEE: { fitAxes: pooledAxes, fitVariances: equalVolumeAndShape },
  VEE: { fitAxes: pooledAxes, fitVariances: equalShape },
  EVE: { fitAxes: commonAxes, fitVariances: equalVolume },
  VVE: { fitAxes: commonAxes, fitVariances: varyingVolumeAndShape },
  EEV: { fitAxes: ownAxes, fitVariances: equalVolumeAndShape },
  VEV: { fitAxes: ownAxes, fitVariances: equalShape },
  EVV: { fitAxes: ownAxes, fitVariances: equalVolume },
  VVV: { fitAxes: ownAxes, fitVariances: varyingVolumeAndShape },
} satisfies Record<string, { fitAxes: AxisRule; fitVariances: VarianceRule }>;

export type CovarianceModel = keyof typeof COVARIANCE_RULES;

export const COVARIANCE_MODELS = Object.keys(COVARIANCE_RULES) as readonly CovarianceModel[];

export function isEllipsoidal(model: CovarianceModel): boolean {
  return model[2] !== 'I';
}

/** With one component nothing can vary, and the models fall together into three. */
export function oneComponentModel(model: CovarianceModel): CovarianceModel {
  return model.replaceAll('V', 'E') as CovarianceModel;
}

/** The free parameters of a mixture: proportions, means, volumes, shapes and orientations. */
export function countParameters(model: CovarianceModel, components: number, dimensions: number): number {
  const copies = (letter: string): number => (letter === 'V' ? components : letter === 'E' ? 1 : 0);
  const angles = (dimensions * (dimensions - 1)) / 2;
  const covariances = copies(model[0]) + copies(model[1]) * (dimensions - 1) + copies(model[2]) * angles;
  return components - 1 + components * dimensions + covariances;
}
