import { BIN_COUNT, type BinnedGenes, midpointBin } from './binGenes.js';
import type { TrainingData } from './Forest.js';
import type { ForestSettings } from './ForestSettings.js';

/** The score of a gene whose bin is the same throughout the node. */
export const CONSTANT = -Infinity;
/** The score of a gene that varies, but only in ways that would leave too few samples on one side. */
export const UNSPLITTABLE = -Number.MAX_VALUE;

/** Histograms merge 2³ neighbouring bins. */
const COARSE_SHIFT = 3;
const COARSE_BINS = BIN_COUNT >> COARSE_SHIFT;

/** A histogram cell holds a weight in its low bits and a count of distinct samples above them: one addition for both. */
const WEIGHT_BITS = 15;
const WEIGHT_MASK = (1 << WEIGHT_BITS) - 1;

/** Reading a histogram costs about as much as sorting this many samples for each class in it. */
const SAMPLES_PER_HISTOGRAM_CLASS = 10;

/**
 * Scores the best split of one node on one gene: the higher, the lower the children's weighted entropy or Gini
 * impurity (Breiman et al. 1984). Scores compare within a node only.
 */
export class SplitScorer {
  private readonly isGini: boolean;
  private readonly minLeaf: number;
  /** What a class of weight n adds to its side's purity: n² for Gini, n·ln n for entropy. */
  private readonly term: Float64Array;

  private size = 0;
  private weight = 0;
  private purity = 0;
  private usesHistogram = false;
  /** Classes absent from the node get no slot, so deep nodes have narrow histograms. */
  private slotCount = 0;
  private readonly slotOfClass: Int32Array;
  private readonly slotWeight: Int32Array;
  private readonly memberColumn: Int32Array;
  private readonly memberBin: Uint8Array;
  private readonly memberSlot: Int32Array;
  private readonly memberTally: Int32Array;

  private readonly leftWeight: Int32Array;
  private readonly histogram: Int32Array;
  private readonly occupied = new Int32Array(BIN_COUNT / 32);
  private readonly firstInBin = new Int32Array(BIN_COUNT).fill(-1);
  private readonly nextInBin: Int32Array;
  private bestLowerBin = 0;
  private bestUpperBin = 0;

  constructor(
    private readonly binned: BinnedGenes,
    private readonly data: TrainingData,
    settings: ForestSettings,
  ) {
    const { samples, classCount } = data;
    this.isGini = settings.criterion === 'GINI';
    this.minLeaf = settings.minSamplesLeaf;
    // On a binary grid the running sums are exact, so equally good splits tie and the random gene order decides.
    this.term = Float64Array.from({ length: samples.length + 1 }, (_, n) =>
      this.isGini ? n * n : Math.round(n * Math.log(n || 1) * 2 ** 28) / 2 ** 28,
    );
    this.slotOfClass = new Int32Array(classCount);
    this.slotWeight = new Int32Array(classCount);
    this.leftWeight = new Int32Array(classCount);
    this.histogram = new Int32Array(classCount * COARSE_BINS);
    this.memberColumn = new Int32Array(samples.length);
    this.memberBin = new Uint8Array(samples.length);
    this.memberSlot = new Int32Array(samples.length);
    this.memberTally = new Int32Array(samples.length);
    this.nextInBin = new Int32Array(samples.length);
  }

  /** Turns to the node that holds these distinct `samples`. `weightOf` is by matrix column. */
  enterNode(samples: Int32Array, weightOf: Int32Array, classWeights: Int32Array): void {
    this.size = samples.length;
    this.weight = this.purity = this.slotCount = 0;
    classWeights.forEach((weight, label) => {
      if (weight === 0) return;
      this.slotOfClass[label] = this.slotCount;
      this.slotWeight[this.slotCount++] = weight;
      this.weight += weight;
      this.purity += this.term[weight];
    });
    for (let member = 0; member < samples.length; member++) {
      const sample = samples[member];
      this.memberColumn[member] = sample;
      this.memberSlot[member] = this.slotOfClass[this.data.classOf[sample]];
      this.memberTally[member] = (1 << WEIGHT_BITS) + weightOf[sample];
    }
    this.usesHistogram =
      this.size > SAMPLES_PER_HISTOGRAM_CLASS * this.slotCount + COARSE_BINS && this.weight <= WEIGHT_MASK;
  }

  /** In a large node only every eighth threshold is tried, which is enough to choose between genes. */
  score(gene: number): number {
    this.gatherBins(gene);
    const coarse = this.usesHistogram ? this.scoreByHistogram() : UNSPLITTABLE;
    return coarse > UNSPLITTABLE ? coarse : this.scoreBySorting();
  }

  /** The best of all thresholds of a gene that can be split, halfway between the samples on either side. */
  threshold(gene: number): number {
    this.gatherBins(gene);
    this.scoreBySorting();
    return midpointBin(this.binned, gene, this.bestLowerBin, this.bestUpperBin);
  }

  /** A loop of its own, so that the processor waits for many cache misses at once. */
  private gatherBins(gene: number): void {
    const { size, memberBin, memberColumn } = this;
    const { bins, sampleCount } = this.binned;
    const row = gene * sampleCount;
    for (let member = 0; member < size; member++) memberBin[member] = bins[row + memberColumn[member]];
  }

  private scoreOf(leftPurity: number, rightPurity: number, left: number): number {
    const right = this.weight - left;
    return this.isGini
      ? leftPurity / left + rightPurity / right
      : leftPurity + rightPurity - this.term[left] - this.term[right];
  }

  private scoreByHistogram(): number {
    const { size, slotCount, minLeaf, term, histogram, leftWeight, slotWeight } = this;
    const { memberBin, memberSlot, memberTally } = this;
    let occupied = 0;
    for (let member = 0; member < size; member++) {
      const bin = memberBin[member] >> COARSE_SHIFT;
      histogram[bin * slotCount + memberSlot[member]] += memberTally[member];
      occupied |= 1 << bin;
    }

    for (let slot = 0; slot < slotCount; slot++) leftWeight[slot] = 0;
    let best = UNSPLITTABLE;
    let leftTally = 0;
    for (; occupied !== 0; occupied &= occupied - 1) {
      const cells = lowestBit(occupied) * slotCount;
      let leftPurity = 0;
      let rightPurity = 0;
      for (let slot = 0; slot < slotCount; slot++) {
        const tally = histogram[cells + slot];
        histogram[cells + slot] = 0;
        leftTally += tally;
        const left = (leftWeight[slot] += tally & WEIGHT_MASK);
        leftPurity += term[left];
        rightPurity += term[slotWeight[slot] - left];
      }
      const leftSize = leftTally >> WEIGHT_BITS;
      if (leftSize < minLeaf || size - leftSize < minLeaf) continue;
      const score = this.scoreOf(leftPurity, rightPurity, leftTally & WEIGHT_MASK);
      if (score > best) best = score;
    }
    return best;
  }

  /** Chains the samples by bin and moves them left one at a time, at a cost that does not grow with the classes. */
  private scoreBySorting(): number {
    const { size, slotCount, minLeaf, term, occupied, firstInBin, nextInBin, leftWeight, slotWeight } = this;
    const { memberBin, memberSlot, memberTally } = this;
    for (let member = 0; member < size; member++) {
      const bin = memberBin[member];
      nextInBin[member] = firstInBin[bin];
      firstInBin[bin] = member;
      occupied[bin >> 5] |= 1 << (bin & 31);
    }

    for (let slot = 0; slot < slotCount; slot++) leftWeight[slot] = 0;
    let best = CONSTANT;
    let leftSize = 0;
    let left = 0;
    let leftPurity = 0;
    let rightPurity = this.purity;
    let previousBin = 0;
    let binsSeen = 0;
    for (let word = 0; word < occupied.length; word++) {
      for (let bits = occupied[word]; bits !== 0; bits &= bits - 1) {
        const bin = word * 32 + lowestBit(bits);
        if (leftSize >= minLeaf && size - leftSize >= minLeaf) {
          const score = this.scoreOf(leftPurity, rightPurity, left);
          if (score > best) {
            best = score;
            this.bestLowerBin = previousBin;
            this.bestUpperBin = bin;
          }
        }
        for (let member = firstInBin[bin]; member >= 0; member = nextInBin[member]) {
          const slot = memberSlot[member];
          const weight = memberTally[member] & WEIGHT_MASK;
          const before = leftWeight[slot];
          const remaining = slotWeight[slot] - before;
          leftWeight[slot] = before + weight;
          leftPurity += term[before + weight] - term[before];
          rightPurity += term[remaining - weight] - term[remaining];
          left += weight;
          leftSize++;
        }
        firstInBin[bin] = -1;
        previousBin = bin;
        binsSeen++;
      }
      occupied[word] = 0;
    }
    return binsSeen > 1 ? Math.max(best, UNSPLITTABLE) : CONSTANT;
  }
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
