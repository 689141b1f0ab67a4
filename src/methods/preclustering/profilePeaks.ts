import { indexes } from '../../base/collections.js';
import { moments } from '../statistics/moments.js';

const MOST_PEAKS = 3;
/** Of the highest peak's height above the mean. */
const LEAST_HEIGHT = 0.5;

/**
 * The columns in which a profile is highest, up to three, in the columns' order. In a series, a stretch of columns
 * above the mean is one peak, so that a cycle shows each of its turns and a plateau shows once.
 */
export function profilePeaks(profile: Float64Array, { isSeries }: { isSeries: boolean }): number[] {
  const { mean } = moments(profile);
  const tops: number[] = [];
  for (const column of indexes(profile.length)) {
    if (profile[column] <= mean) continue;
    if (!isSeries || column === 0 || profile[column - 1] <= mean) tops.push(column);
    else if (profile[column] > profile[tops.at(-1)!]) tops[tops.length - 1] = column;
  }
  const highest = tops.sort((first, second) => profile[second] - profile[first]).slice(0, MOST_PEAKS);
  return highest
    .filter((column) => profile[column] - mean >= LEAST_HEIGHT * (profile[highest[0]] - mean))
    .sort((first, second) => first - second);
}
