import { CountSum, type Distribution, NEGLIGIBLE } from './CountSum.js';
import { logHypergeometric } from './fisherExact.js';
import { toLog10P } from './tails.js';

/** The odds are sought between e to the minus and plus this. */
const GREATEST_LOG_ODDS = 40;
const BISECTIONS = 16;

/** Of one stratum's genes: all, those that are selected, and those in the term. */
export interface Stratum {
  size: number;
  selected: number;
  annotated: number;
}

const fewestHits = ({ size, selected, annotated }: Stratum): number => Math.max(0, annotated + selected - size);
const mostHits = ({ selected, annotated }: Stratum): number => Math.min(selected, annotated);

/** The hits at which the stratum's table has this odds ratio (Cornfield 1956): nearly their mean at those odds. */
function typicalHits({ size, selected, annotated }: Stratum, odds: number): number {
  const linear = odds * (selected + annotated) + size - selected - annotated;
  const constant = odds * selected * annotated;
  const root = Math.sqrt(Math.max(0, linear * linear - 4 * (odds - 1) * constant));
  return linear > 0 ? (2 * constant) / (linear + root) : (linear - root) / (2 * (odds - 1));
}

function logOddsFor(strata: readonly Stratum[], hits: number): number {
  let [low, high] = [-GREATEST_LOG_ODDS, GREATEST_LOG_ODDS];
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (low + high) / 2;
    const odds = Math.exp(middle);
    let typical = 0;
    for (const stratum of strata) typical += typicalHits(stratum, odds);
    if (typical < hits) low = middle;
    else high = middle;
  }
  return low;
}

/** A stratum's hypergeometric probabilities, each hit counting `odds` times more, as shares of that at `centre`. */
function tilt({ size, selected, annotated }: Stratum, centre: number, odds: number): Distribution {
  const rest = size - selected - annotated;
  const weights = [1];
  for (let hits = centre, weight = 1; ; hits--) {
    weight *= (hits * (rest + hits)) / (odds * (selected - hits + 1) * (annotated - hits + 1));
    if (weight < NEGLIGIBLE) break;
    weights.push(weight);
  }
  const first = centre + 1 - weights.reverse().length;
  for (let hits = centre, weight = 1; ; hits++) {
    weight *= (odds * (selected - hits) * (annotated - hits)) / ((hits + 1) * (rest + hits + 1));
    if (weight < NEGLIGIBLE) break;
    weights.push(weight);
  }
  return { first, weights };
}

const total = new CountSum();

/**
 * ln of the probability of `edge` hits or of any further from the mean, in the direction of `step`. The distributions
 * are first tilted so that they centre on the edge, which keeps the tail exact however small it is.
 */
function logFarTail(strata: readonly Stratum[], edge: number, step: 1 | -1): number {
  const logOdds = logOddsFor(strata, edge - step / 2);
  const odds = Math.exp(logOdds);
  total.clear();
  let logScale = 0;
  for (const stratum of strata) {
    const centre = Math.round(typicalHits(stratum, odds));
    logScale += logHypergeometric(stratum.size, stratum.selected, stratum.annotated, centre) + logOdds * centre;
    total.add(tilt(stratum, centre, odds));
  }
  let sum = 0;
  const ratio = odds ** -step;
  for (let hits = edge, untilt = 1; total.weightOf(hits) > 0; hits += step, untilt *= ratio) {
    sum += untilt * total.weightOf(hits);
  }
  return logScale - logOdds * edge + Math.log(sum);
}

/**
 * The exact test of over-representation within strata (Birch 1964), as log10 p. Under the null hypothesis, a term's
 * selected genes are a sum of one hypergeometric count for each stratum; p is its upper tail at `hits`.
 */
export function stratifiedExact(allStrata: readonly Stratum[], hits: number): number {
  const strata = allStrata.filter((stratum) => fewestHits(stratum) < mostHits(stratum));
  let [free, fewest, expected] = [hits, 0, 0];
  for (const stratum of allStrata) if (fewestHits(stratum) === mostHits(stratum)) free -= mostHits(stratum);
  for (const stratum of strata) {
    fewest += fewestHits(stratum);
    expected += (stratum.annotated * stratum.selected) / stratum.size;
  }
  if (free <= fewest) return 0;
  if (free > expected) return toLog10P(logFarTail(strata, free, 1));
  return toLog10P(Math.log1p(-Math.exp(logFarTail(strata, free - 1, -1))));
}
