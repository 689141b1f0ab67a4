/** Gathers pairs of numbers for Pearson's correlation. */
export class PairSums {
  count = 0;
  private readonly sums = new Float64Array(7);

  add(first: number, second: number): void {
    const { sums } = this;
    // Differences from the first pair keep a constant side's variance at exactly 0.
    if (this.count++ === 0) [sums[5], sums[6]] = [first, second];
    const x = first - sums[5];
    const y = second - sums[6];
    sums[0] += x;
    sums[1] += y;
    sums[2] += x * x;
    sums[3] += y * y;
    sums[4] += x * y;
  }

  /** Null for fewer than three pairs, or if a side is constant. */
  correlation(): number | null {
    const [[x, y, xx, yy, xy], { count }] = [this.sums, this];
    const spread = Math.sqrt((xx - (x * x) / count) * (yy - (y * y) / count));
    return count < 3 || !(spread > 0) ? null : Math.max(-1, Math.min(1, (xy - (x * y) / count) / spread));
  }
}

/** Over the places where neither is NaN. */
export function correlation(first: Float64Array, second: Float64Array): number | null {
  const pairs = new PairSums();
  for (let index = 0; index < first.length; index++) {
    if (!Number.isNaN(first[index] + second[index])) pairs.add(first[index], second[index]);
  }
  return pairs.correlation();
}
