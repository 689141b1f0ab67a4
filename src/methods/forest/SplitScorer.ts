import { BIN_COUNT, type BinnedGenes, midpointBin } from './BinnedGenes.js';
import type { TrainingData } from './Forest.js';
import type { ForestSettings } from './ForestSettings.js';
import type { GrowingNode } from './GrowingNode.js';

/** The score of a gene whose bin is the same throughout the node. */
export const CONSTANT = -Infinity;
/** The score of a gene that varies, but only in ways that would leave too few samples on one side. */
export const UNSPLITTABLE = -Number.MAX_VALUE;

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
  private classWeights: readonly number[] = [];
  private readonly memberColumn: Int32Array;
  private readonly memberBin: Uint8Array;
  private readonly memberClass: Int32Array;
  private readonly memberWeight: Int32Array;

  private readonly leftWeight: Int32Array;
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
    this.leftWeight = new Int32Array(classCount);
    this.memberColumn = new Int32Array(samples.length);
    this.memberBin = new Uint8Array(samples.length);
    this.memberClass = new Int32Array(samples.length);
    this.memberWeight = new Int32Array(samples.length);
    this.nextInBin = new Int32Array(samples.length);
  }

  enterNode({ samples, weightOf, classWeights, weight }: GrowingNode): void {
    this.size = samples.length;
    this.weight = weight;
    this.classWeights = classWeights;
    this.purity = classWeights.reduce((sum, classWeight) => sum + this.term[classWeight], 0);
    for (let member = 0; member < samples.length; member++) {
      const sample = samples[member];
      this.memberColumn[member] = sample;
      this.memberClass[member] = this.data.classOf[sample];
      this.memberWeight[member] = weightOf[sample];
    }
  }

  score(gene: number): number {
    this.gatherBins(gene);
    return this.scoreBySorting();
  }

  /** The best of all thresholds of a gene that can be split, halfway between the samples on either side. */
  threshold(gene: number): number {
    this.score(gene);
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

  /** Chains the samples by bin and moves them left one at a time, at a cost that does not grow with the classes. */
  private scoreBySorting(): number {
    const { size, minLeaf, term, occupied, firstInBin, nextInBin, leftWeight, classWeights } = this;
    const { memberBin, memberClass, memberWeight } = this;
    for (let member = 0; member < size; member++) {
      const bin = memberBin[member];
      nextInBin[member] = firstInBin[bin];
      firstInBin[bin] = member;
      occupied[bin >> 5] |= 1 << (bin & 31);
    }

    for (let label = 0; label < leftWeight.length; label++) leftWeight[label] = 0;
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
          const label = memberClass[member];
          const weight = memberWeight[member];
          const before = leftWeight[label];
          const remaining = classWeights[label] - before;
          leftWeight[label] = before + weight;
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
