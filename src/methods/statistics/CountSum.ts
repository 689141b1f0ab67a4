/** Counts that are this much less likely than the likeliest are left out of a distribution. */
export const NEGLIGIBLE = 1e-13;
/** Zeros on either side of the weights. */
const PADDING = 3;

/** Weights of the counts from `first` on. */
export interface Distribution {
  first: number;
  weights: number[];
}

/** The distribution of a growing sum of counts, without its negligible ends. Its buffers serve one sum after another. */
export class CountSum {
  private first = 0;
  private length = 0;
  private weights = new Float64Array(PADDING + 1);
  private sums = new Float64Array(0);

  clear(): void {
    [this.first, this.length, this.weights[PADDING]] = [0, 1, 1];
  }

  /** 0 beyond its ends. */
  weightOf(count: number): number {
    return count >= this.first && count < this.first + this.length ? this.weights[PADDING + count - this.first] : 0;
  }

  add({ first, weights: short }: Distribution): void {
    let end = this.length + short.length - 1;
    if (this.sums.length < end + 3 * PADDING) this.grow(2 * end + 3 * PADDING);
    const { weights, length, sums } = this;
    for (let index = 0; index < end + 2 * PADDING; index++) sums[index] = 0;
    for (let index = 0; index < PADDING; index++) weights[PADDING + length + index] = 0;
    // Four terms at a time write each sum a quarter as often.
    while (short.length % (PADDING + 1) !== 0) short.push(0);
    for (let shift = 0; shift < short.length; shift += PADDING + 1) {
      const a = short[shift],
        b = short[shift + 1],
        c = short[shift + 2],
        d = short[shift + 3];
      for (let index = 0; index < length + PADDING; index++) {
        sums[shift + index] +=
          a * weights[index + 3] + b * weights[index + 2] + c * weights[index + 1] + d * weights[index];
      }
    }
    let greatest = 0;
    for (let index = 0; index < end; index++) if (sums[index] > greatest) greatest = sums[index];
    let start = 0;
    while (sums[start] < NEGLIGIBLE * greatest) start++;
    while (sums[end - 1] < NEGLIGIBLE * greatest) end--;
    for (let index = start; index < end; index++) weights[PADDING + index - start] = sums[index];
    this.first += first + start;
    this.length = end - start;
  }

  private grow(size: number): void {
    const weights = new Float64Array(size);
    weights.set(this.weights);
    [this.weights, this.sums] = [weights, new Float64Array(size)];
  }
}
