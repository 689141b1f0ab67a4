/** Beyond the value that only this many of the pool reach, counting says too little. */
const FEWEST_TO_COUNT = 10;
/** The tail is fitted to the highest tenth of the pool, within these limits. */
const FITTED = { share: 0.1, fewest: 30, most: 250 };

function countBelow(sorted: Float64Array, value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * ln P(X > x) for the generalised Pareto distribution of ascending excesses, by probability-weighted moments (Hosking
 * and Wallis 1987). It is never lighter than exponential: a tail that seems to end would give p = 0 beyond its end.
 */
function fitPareto(excesses: Float64Array): ((excess: number) => number) | null {
  const { length } = excesses;
  const mean = excesses.reduce((sum, excess) => sum + excess, 0) / length;
  const weighted =
    excesses.reduce((sum, excess, rank) => sum + (excess * (length - 1 - rank)) / (length - 1), 0) / length;
  if (!(weighted > 0)) return null;
  const shape = 2 - mean / (mean - 2 * weighted);
  return shape > 0
    ? (excess) => -Math.log1p((shape * excess) / (mean * (1 - shape))) / shape
    : (excess) => -excess / mean;
}

/**
 * log10 p of a score among random ones: (1 + those as high) / (1 + all), as in Phipson and Smyth (2010). The highest
 * scores continue along a fitted tail (Knijnenburg et al. 2009), so that the pool's size sets no floor under p, which
 * a correction for many tests could never pass.
 */
export function createEmpiricalTail(random: Float64Array): (score: number) => number {
  const pool = random.toSorted();
  const counted = (score: number): number =>
    Math.log10((1 + pool.length - countBelow(pool, score)) / (1 + pool.length));
  const fitted = Math.min(FITTED.most, Math.floor(FITTED.share * pool.length));
  if (fitted < FITTED.fewest) return counted;
  const start = pool[pool.length - fitted - 1];
  const logTail = fitPareto(pool.subarray(-fitted).map((score) => score - start));
  const edge = pool[pool.length - FEWEST_TO_COUNT];
  return (score) =>
    logTail && score > edge
      ? counted(edge) + (logTail(score - start) - logTail(edge - start)) / Math.LN10
      : counted(score);
}
