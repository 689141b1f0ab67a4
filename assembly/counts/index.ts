// The upper tail of a sum of hypergeometric counts.
import { allocate, convolve, keep, NEGLIGIBLE, startAt, tailOfSum, weightsOf } from './distributions';

/** The odds are sought between e to the minus and plus this. */
const GREATEST_LOG_ODDS: f64 = 40;
/** The tilted mean need only be this near to its aim. */
const NEAR_ENOUGH: f64 = 0.1;
const MOST_STEPS = 30;
const STRATUM_BYTES = 16;

/** Four i32 for each: its size, its selected genes, its annotated genes, and the hits that it is centred on. */
export const strata: usize = (__heap_base + 15) & ~15;

export function reserve(count: i32): void {
  startAt(strata + STRATUM_BYTES * count);
}

/** The hits at which the stratum's table has this odds ratio (Cornfield 1956): nearly their mean at those odds. */
function typicalHits(stratum: usize, odds: f64): f64 {
  const selected = <f64>load<i32>(stratum, 4);
  const annotated = <f64>load<i32>(stratum, 8);
  const linear = odds * (selected + annotated) + load<i32>(stratum) - selected - annotated;
  const constant = odds * selected * annotated;
  const root = sqrt(max<f64>(0, linear * linear - 4 * (odds - 1) * constant));
  return linear > 0 ? (2 * constant) / (linear + root) : (linear - root) / (2 * (odds - 1));
}

/** By Newton's method, which falls back on bisection where it would overshoot. */
function logOddsFor(count: i32, aim: f64): f64 {
  let low = -GREATEST_LOG_ODDS;
  let high = GREATEST_LOG_ODDS;
  let logOdds: f64 = 0;
  for (let step = 0; step < MOST_STEPS; step++) {
    const odds = Math.exp(logOdds);
    let excess = -aim;
    let slope: f64 = 0;
    for (let stratum = strata, end = strata + STRATUM_BYTES * count; stratum < end; stratum += STRATUM_BYTES) {
      const hits = typicalHits(stratum, odds);
      const missed = load<i32>(stratum, 4) - hits;
      const unselected = load<i32>(stratum, 8) - hits;
      excess += hits;
      slope += 1 / (1 / hits + 1 / missed + 1 / unselected + 1 / (load<i32>(stratum) - hits - missed - unselected));
    }
    if (abs(excess) < NEAR_ENOUGH) break;
    if (excess < 0) low = logOdds;
    else high = logOdds;
    const next = logOdds - max<f64>(-2, min<f64>(2, excess / slope));
    logOdds = next > low && next < high ? next : (low + high) / 2;
  }
  return logOdds;
}

/** A stratum's hypergeometric probabilities, each hit counting `odds` times more, as shares of that at its centre. */
function tilt(stratum: usize, odds: f64): usize {
  const selected = <f64>load<i32>(stratum, 4);
  const annotated = <f64>load<i32>(stratum, 8);
  const rest = load<i32>(stratum) - selected - annotated;
  const centre = <i32>nearest(typicalHits(stratum, odds));
  store<i32>(stratum, centre, 12);
  const distribution = allocate(<i32>min(selected, annotated) + 1);
  const weights = weightsOf(distribution);
  let from = centre;
  for (let weight: f64 = 1; weight >= NEGLIGIBLE; from--) {
    const hits = <f64>from;
    store<f64>(weights + 8 * from, weight);
    weight *= (hits * (rest + hits)) / (odds * (selected - hits + 1) * (annotated - hits + 1));
  }
  let to = centre;
  for (let weight: f64 = 1; weight >= NEGLIGIBLE; to++) {
    const hits = <f64>to;
    store<f64>(weights + 8 * to, weight);
    weight *= (odds * (selected - hits) * (annotated - hits)) / ((hits + 1) * (rest + hits + 1));
  }
  return keep(distribution, 0, from + 1, to);
}

/** Of the strata `from` … `to` − 1. Halves are joined, which keeps most of the distributions narrow. */
function sumOf(from: i32, to: i32, odds: f64): usize {
  if (to - from === 1) return tilt(strata + STRATUM_BYTES * from, odds);
  if (to > from) return convolve(sumOf(from, (from + to) / 2, odds), sumOf((from + to) / 2, to, odds));
  const nothing = allocate(1);
  store<f64>(weightsOf(nothing), 1);
  return keep(nothing, 0, 0, 1);
}

/**
 * ln of the probability of `edge` hits or more, less that of every stratum having just the hits that this centres it
 * on. The distributions are tilted so that their sum centres on the edge, which keeps the tail exact however small.
 */
export function logRelativeTail(count: i32, edge: i32): f64 {
  reserve(count);
  const logOdds = logOddsFor(count, <f64>edge - 0.5);
  const odds = Math.exp(logOdds);
  const tail = tailOfSum(sumOf(0, count / 2, odds), sumOf(count / 2, count, odds), edge, 1 / odds);
  let beyondEdge = -edge;
  for (let stratum = 0; stratum < count; stratum++) beyondEdge += load<i32>(strata + STRATUM_BYTES * stratum, 12);
  return logOdds * beyondEdge + Math.log(tail);
}
