import type { Matrix, ValueKind } from './matrix/Matrix.js';

/** No logarithm of an expression value, in base 2 or above, lies further from 0. */
export const LARGEST_LOGARITHM = 30;
const FEWEST_VALUES = 200;

/** A running summary of the values of a matrix, in constant memory. */
export class ValueProfile {
  /** Infinity and -Infinity until a value is present. */
  minimum = Infinity;
  maximum = -Infinity;
  missingCount = 0;
  presentCount = 0;
  negativeCount = 0;
  wholeCount = 0;
  /** Values too large to be logarithms, other than the maximum, which may be a code for missing values. */
  largeCount = 0;
  /** How often each of the whole numbers from 0 to 15 occurs. */
  readonly smallCounts = new Float64Array(16);
  private maximumCount = 0;
  private readonly powerSums = new Float64Array(3);

  add(values: ArrayLike<number>): void {
    const { powerSums, smallCounts } = this;
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      if (Number.isNaN(value)) {
        this.missingCount++;
        continue;
      }
      this.presentCount++;
      if (value < this.minimum) this.minimum = value;
      if (value > this.maximum) {
        if (this.maximum > LARGEST_LOGARITHM) this.largeCount += this.maximumCount;
        this.maximum = value;
        this.maximumCount = 1;
      } else if (value === this.maximum) this.maximumCount++;
      else if (value > LARGEST_LOGARITHM) this.largeCount++;
      if (value < 0) this.negativeCount++;
      if (Number.isInteger(value)) {
        this.wholeCount++;
        if (value >= 0 && value < smallCounts.length) smallCounts[value]++;
      }
      powerSums[0] += value;
      powerSums[1] += value * value;
      powerSums[2] += value * value * value;
    }
  }

  /** The third central moment over the cube of the standard deviation (Fisher's g1). */
  get skewness(): number {
    const [mean, square, cube] = this.powerSums.map((sum) => sum / this.presentCount);
    return (cube - 3 * mean * square + 2 * mean ** 3) / (square - mean ** 2) ** 1.5;
  }

  /** A phrase such as "whole numbers from -1 to 595, 34 of them negative". */
  describe(): string {
    if (this.presentCount === 0) return 'no values';
    const kind = this.wholeCount === this.presentCount ? 'whole numbers' : 'decimal numbers';
    const negatives = this.negativeCount ? `, ${this.negativeCount.toLocaleString('en-US')} of them negative` : '';
    return `${kind} from ${this.minimum} to ${this.maximum}${negatives}`;
  }
}

/** The kind of values that a format suggests, if they bear it out. */
export function suggestedValueKind(
  { wholeCount, presentCount, minimum, maximum }: ValueProfile,
  { countsIfWhole, logIfSmall, linearIfLarge }: Pick<Matrix, 'countsIfWhole' | 'logIfSmall' | 'linearIfLarge'>,
): ValueKind | null {
  if (linearIfLarge && maximum >= 1000) return 'LINEAR';
  if (wholeCount === presentCount) return countsIfWhole && minimum >= 0 ? 'COUNTS' : null;
  return logIfSmall && maximum <= LARGEST_LOGARITHM ? 'LOG' : null;
}

/** The kind of values where their distribution leaves no doubt, else null. */
export function inferValueKind(profile: ValueProfile): ValueKind | null {
  if (profile.presentCount < FEWEST_VALUES) return null;
  if (profile.wholeCount === profile.presentCount) return areCounts(profile) ? 'COUNTS' : null;
  if (areLogarithms(profile)) return 'LOG';
  return areLinear(profile) ? 'LINEAR' : null;
}

/** Why values that are said to be counts cannot be; null if they can. Estimated counts have decimals, but reach far. */
export function objectToCounts(profile: ValueProfile): string | null {
  const { presentCount, wholeCount, maximum, negativeCount } = profile;
  const [zeroCount] = profile.smallCounts;
  if (negativeCount > 0) return `Counts cannot be negative, and these are ${profile.describe()}.`;
  const areMostlyDecimals = presentCount - wholeCount > 0.75 * (presentCount - zeroCount);
  if (presentCount < FEWEST_VALUES || maximum > LARGEST_LOGARITHM || !areMostlyDecimals) return null;
  return `These are no counts but ${profile.describe()}, as logarithms are.`;
}

/** Counts crowd towards 0 and have a long tail. Rounded intensities and logarithms times 100 do not crowd. */
function areCounts({ minimum, maximum, skewness, smallCounts, presentCount }: ValueProfile): boolean {
  const total = (from: number): number => smallCounts.subarray(from, from + 5).reduce((sum, each) => sum + each);
  const crowds = total(1) > 1.5 * total(11) && total(1) > 0.01 * presentCount;
  return minimum === 0 && maximum > LARGEST_LOGARITHM && skewness > 3 && crowds;
}

/** Log ratios are often negative; log intensities reach well above 1, unlike proportions. Neither has a long tail. */
function areLogarithms({ minimum, maximum, skewness, negativeCount, presentCount }: ValueProfile): boolean {
  if (minimum < -LARGEST_LOGARITHM || maximum > LARGEST_LOGARITHM) return false;
  return negativeCount > 0.1 * presentCount || (maximum > 8 && skewness < 2.5);
}

/** Estimated counts (RSEM, Salmon) have decimals too, but many of them are whole, and they need a library size. */
function areLinear(profile: ValueProfile): boolean {
  const { maximum, skewness, largeCount, negativeCount, wholeCount, presentCount } = profile;
  const [zeroCount] = profile.smallCounts;
  const mayBeCounts = wholeCount - zeroCount > 0.15 * (presentCount - zeroCount);
  const hasLongTail = maximum >= 1000 && skewness > 3 && largeCount > 0.01 * presentCount;
  return hasLongTail && !mayBeCounts && negativeCount < 0.25 * presentCount;
}
