import { correlation } from '../comparison/correlation.js';
import { moments } from '../statistics/moments.js';
import type { ClassSplit } from './splitClass.js';

/** Below this a subclass's mean says little of its genes. */
const LEAST_ICC = 0.2;
const MOST_CORRELATION = -0.5;
const HIDDEN_SHARE = 0.5;

const deviation = (profile: Float64Array): number => Math.sqrt(moments(profile).variance);

/** Whether the mean of a class moves at most half as much as that of a subclass. */
export function hides(ofClass: Float64Array, ofSubclass: Float64Array): boolean {
  return deviation(ofClass) <= HIDDEN_SHARE * deviation(ofSubclass);
}

/** The pairs of a class's subclasses, by index, that move in opposite ways while its mean is flatter than both, and hides one. */
export function hiddenOpposites({
  meanProfile,
  subclasses,
}: Pick<ClassSplit, 'meanProfile' | 'subclasses'>): [number, number][] {
  const moving = subclasses.flatMap((own, index) =>
    (own.icc ?? 0) >= LEAST_ICC && deviation(meanProfile) < deviation(own.meanProfile) ? index : [],
  );
  return moving
    .flatMap((first) => moving.filter((second) => second > first).map((second): [number, number] => [first, second]))
    .filter((pair) => {
      const [first, second] = pair.map((index) => subclasses[index].meanProfile);
      const isHidden = hides(meanProfile, first) || hides(meanProfile, second);
      return isHidden && (correlation(first, second) ?? 0) <= MOST_CORRELATION;
    });
}
