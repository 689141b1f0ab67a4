import { LARGEST_LOGARITHM } from './inferValueKind.js';

/** The way back from values that are log(count + 1). */
export interface Restoration {
  /** For example "log2(count + 1)". */
  formula: string;
  /** Whether counts of 0 to 2 are among them, which logarithms of whole intensities lack. */
  hasLowCounts: boolean;
  restore: (value: number) => number;
}

/** How far a logarithm is moved by rounding it to two decimals, and to three. */
const [COARSE_ROUNDING, FINE_ROUNDING] = [0.0051, 0.00051];
/** Below this count, the logarithms of whole numbers lie so far apart that few values meet one by chance. */
const LOW_COUNT = 16;
/** The powers of ten by which chance must be ruled out. */
const LEAST_EVIDENCE = 6;
/** Of the low counts that RSEM or Salmon estimate, at least this share is whole. */
const WHOLE_SHARE_OF_ESTIMATES = 0.4;
const FEWEST_ESTIMATES = 100;

/** The case for one base of the logarithm. */
class Hypothesis {
  private largestMiss = 0;
  /** Above it, every value is as near to a whole count as the worst so far, and so tells nothing. */
  private tellingLimit = Infinity;
  /** By their whole part, the values that are not whole themselves. */
  private readonly histogram = new Float64Array(LARGEST_LOGARITHM + 1);
  private readonly coarseValues = new Set<number>();
  private lowCount = 0;
  private wholeLowCount = 0;
  private readonly scale: number;
  private readonly lowLimit: number;

  constructor(
    private readonly name: string,
    base: number,
  ) {
    this.scale = Math.log(base);
    this.lowLimit = Math.log(LOW_COUNT) / this.scale;
  }

  get isRefuted(): boolean {
    return (
      this.largestMiss > COARSE_ROUNDING &&
      this.lowCount > 1000 &&
      this.wholeLowCount < 0.5 * WHOLE_SHARE_OF_ESTIMATES * this.lowCount
    );
  }

  add(value: number): void {
    const isLow = value < this.lowLimit;
    if (!isLow && value > this.tellingLimit) return;
    const miss = this.missOf(value);
    if (miss > this.largestMiss) {
      this.largestMiss = miss;
      this.tellingLimit = miss > COARSE_ROUNDING ? 0 : -Math.log(2 * miss * this.scale) / this.scale;
    }
    if (Number.isInteger(value)) return;
    const hundredths = Math.round(100 * value);
    // Values with one or two decimals are so few that one which fits by chance could be the commonest.
    const isCoarse = Math.abs(100 * value - hundredths) < 1e-4;
    if (!isCoarse || !this.coarseValues.has(hundredths)) this.histogram[Math.floor(value)]++;
    if (isCoarse) this.coarseValues.add(hundredths);
    if (isLow) this.lowCount++;
    if (isLow && !isCoarse && miss <= FINE_ROUNDING) this.wholeLowCount++;
  }

  conclude(minimum: number): Restoration | null {
    const { scale, largestMiss, lowCount, wholeLowCount } = this;
    // A value meets the logarithm of a whole number by chance as often as the miss fits between two of those.
    const chanceAt = (whole: number): number =>
      2 * Math.max(largestMiss, 1e-12) * scale * Math.exp((whole + 1) * scale);
    const evidence = this.histogram.reduce(
      (total, count, whole) => total + count * Math.max(0, -Math.log10(chanceAt(whole))),
      0,
    );
    const areWhole = largestMiss <= COARSE_ROUNDING && evidence >= LEAST_EVIDENCE;
    const areEstimates = lowCount >= FEWEST_ESTIMATES && wholeLowCount >= WHOLE_SHARE_OF_ESTIMATES * lowCount;
    if (!areWhole && !areEstimates) return null;
    return {
      formula: `${this.name}(count + 1)`,
      hasLowCounts: Math.expm1(minimum * scale) < 2.5,
      restore: (value) => {
        const count = Math.expm1(value * scale);
        return areWhole || this.missOf(value) <= FINE_ROUNDING ? Math.round(count) : count;
      },
    };
  }

  /** The distance to the nearest value that a whole count would give. */
  private missOf(value: number): number {
    return Math.abs(Math.log1p(Math.round(Math.expm1(value * this.scale))) / this.scale - value);
  }
}

/** Tells, in constant memory, whether the values of a matrix are logarithms of counts plus one, as Xena serves them. */
export class LoggedCounts {
  private hypotheses = [new Hypothesis('log2', 2), new Hypothesis('log', Math.E), new Hypothesis('log10', 10)];
  private minimum = Infinity;

  /** Other values refute it within a few rows, and then cost nothing. */
  add(values: ArrayLike<number>): void {
    for (let index = 0; index < values.length && this.hypotheses.length > 0; index++) {
      const value = values[index];
      if (value < this.minimum) this.minimum = value;
      if (value < 0 || value > LARGEST_LOGARITHM) this.hypotheses = [];
      else if (value > 0) for (const hypothesis of this.hypotheses) hypothesis.add(value);
    }
    if (this.hypotheses.length > 0) this.hypotheses = this.hypotheses.filter(({ isRefuted }) => !isRefuted);
  }

  conclude(): Restoration | null {
    return this.hypotheses.map((hypothesis) => hypothesis.conclude(this.minimum)).find(Boolean) ?? null;
  }
}
