import { sortValues } from '../statistics/sortValues.js';

/** Counts from this on share the last tally. */
const TALLIES = 4096;

/**
 * The upper quartile (type 7, as in R) of counts that are never negative, after setting aside so many of their zeros.
 * A tally of their whole parts finds the few that have to be sorted.
 */
export function upperQuartile(counts: Float64Array, zerosAside: number): number {
  const tallies = new Int32Array(TALLIES);
  for (let gene = 0; gene < counts.length; gene++) tallies[counts[gene] < TALLIES ? counts[gene] | 0 : TALLIES - 1]++;
  const position = zerosAside + (counts.length - zerosAside - 1) * 0.75;
  let [first, before] = [0, 0];
  while (before + tallies[first] <= Math.floor(position)) before += tallies[first++];
  let [last, through] = [first, before + tallies[first]];
  while (through <= Math.ceil(position)) through += tallies[++last];

  const end = last === TALLIES - 1 ? Infinity : last + 1;
  const near = new Float64Array(through - before + 1);
  let found = 0;
  for (let gene = 0; gene < counts.length; gene++) {
    near[found] = counts[gene];
    found += +(counts[gene] >= first) & +(counts[gene] < end);
  }
  const sorted = sortValues(near.subarray(0, found));
  const below = sorted[Math.floor(position) - before];
  return below + (position % 1) * (sorted[Math.ceil(position) - before] - below);
}
