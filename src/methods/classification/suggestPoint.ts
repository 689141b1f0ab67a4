import erfc from '@stdlib/math-base-special-erfc';
import type { Random } from '../Random.js';
import { type Belief, fitGaussianProcess, type Observation, type Point } from './fitGaussianProcess.js';

/** The unit cube, or a grid in it. */
export interface SearchSpace {
  readonly dimensions: number;
  /** The allowed point that stands for any point of the cube. */
  readonly snap: (point: Point) => Point;
}

/** With fewer observations than this, a model would only fit noise. */
const RANDOM_TRIALS = 5;
const CANDIDATES = 1000;
const LOCAL_SPREAD = 0.1;

/**
 * One step of Bayesian optimisation (Jones et al. 1998): the untried candidate with the largest expected improvement
 * on the highest value so far. Half the candidates are uniform, and half lie around the best point.
 */
export function suggestPoint(observations: readonly Observation[], space: SearchSpace, random: Random): Point {
  const anywhere = (): Point => space.snap(Array.from({ length: space.dimensions }, () => random.uniform()));
  if (observations.length < RANDOM_TRIALS) return anywhere();

  const best = observations.reduce((highest, next) => (next.value > highest.value ? next : highest));
  const nearBest = (): Point =>
    space.snap(best.point.map((position) => Math.min(1, Math.max(0, position + LOCAL_SPREAD * random.normal()))));
  const predict = fitGaussianProcess(observations);

  let suggestion = best.point;
  let largestImprovement = -Infinity;
  for (let candidate = 0; candidate < CANDIDATES; candidate++) {
    const point = candidate % 2 === 0 ? anywhere() : nearBest();
    if (observations.some((tried) => tried.point.every((position, axis) => position === point[axis]))) continue;
    const improvement = expectedImprovement(predict(point), best.value);
    if (improvement > largestImprovement) {
      largestImprovement = improvement;
      suggestion = point;
    }
  }
  return suggestion;
}

/** The mean of max(0, value − best) for a normally distributed value (Jones et al. 1998). */
export function expectedImprovement({ mean, deviation }: Belief, best: number): number {
  const z = (mean - best) / deviation;
  return deviation * ((z * erfc(-z / Math.SQRT2)) / 2 + Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI));
}
