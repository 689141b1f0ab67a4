import { sum } from '../../base/collections.js';

export interface Effect {
  estimate: number;
  variance: number;
}

export interface PooledEffect {
  estimate: number;
  standardError: number;
  /** The variance of the true effects between studies. */
  tauSquared: number;
  /** Cochran's statistic, with one degree of freedom fewer than there are studies. */
  q: number;
  studyCount: number;
}

function weightedMean(effects: readonly Effect[], weights: readonly number[]): number {
  return sum(effects.map(({ estimate }, study) => weights[study] * estimate)) / sum(weights);
}

/** The random-effects mean of DerSimonian and Laird (1986) over independent studies; null for fewer than two. */
export function randomEffects(effects: readonly Effect[]): PooledEffect | null {
  const studyCount = effects.length;
  if (studyCount < 2) return null;
  const fixedWeights = effects.map(({ variance }) => 1 / variance);
  const fixedMean = weightedMean(effects, fixedWeights);
  const q = sum(effects.map(({ estimate }, study) => fixedWeights[study] * (estimate - fixedMean) ** 2));
  const scale = sum(fixedWeights) - sum(fixedWeights.map((weight) => weight ** 2)) / sum(fixedWeights);
  const tauSquared = q > studyCount - 1 ? (q - (studyCount - 1)) / scale : 0;
  const weights = effects.map(({ variance }) => 1 / (variance + tauSquared));
  return { estimate: weightedMean(effects, weights), standardError: sum(weights) ** -0.5, tauSquared, q, studyCount };
}
