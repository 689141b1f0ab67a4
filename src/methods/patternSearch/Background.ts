import { type DenseMatrix, rowOf } from '../DenseMatrix.js';
import { ascendingOrder } from '../statistics/ascendingOrder.js';

/** Differences below this share of a gene's deviation count for nothing, so ties and exact fits have finite evidence. */
export const RESOLUTION = 0.02;

/** The grade of a cell that no bicluster may hold. */
export const UNUSABLE = 127;

/** What each gene's own values lead one to expect of a cell. Arrays of cells are row-major. */
export class Background {
  /** The genes that vary. Any pattern fits the others, and says nothing about them. */
  readonly genes: number[] = [];
  /** Each gene's standard deviation. */
  readonly deviations: Float64Array;
  /** −ln of the density of the gene's values at the cell, in units of the gene's deviation. */
  readonly surprises: Float32Array;
  /** The cell's mid-rank within its gene, scaled to 0 … gradeCount − 1. A gene's row is padded to whole words. */
  readonly grades: Uint8Array;
  readonly gradeWords: Int32Array;
  readonly gradeStride: number;
  readonly gradeCount: number;
  private readonly logFactorials: Float64Array;

  constructor(readonly matrix: DenseMatrix) {
    const { rows, columns } = matrix;
    this.deviations = new Float64Array(rows);
    this.surprises = new Float32Array(rows * columns);
    this.gradeStride = 4 * Math.ceil(columns / 4);
    this.grades = new Uint8Array(rows * this.gradeStride).fill(UNUSABLE);
    this.gradeWords = new Int32Array(this.grades.buffer);
    this.gradeCount = Math.min(columns, UNUSABLE);
    this.logFactorials = new Float64Array(Math.max(rows, columns) + 1);
    for (let n = 2; n < this.logFactorials.length; n++) this.logFactorials[n] = this.logFactorials[n - 1] + Math.log(n);
    for (let gene = 0; gene < rows; gene++) this.describe(gene);
  }

  logFactorial(n: number): number {
    return this.logFactorials[n];
  }

  logChoose(n: number, k: number): number {
    return k > n ? -Infinity : this.logFactorials[n] - this.logFactorials[k] - this.logFactorials[n - k];
  }

  /** The conditions at which a gene has a value. */
  presentConditions(gene: number): number[] {
    const row = rowOf(this.matrix, gene);
    const present: number[] = [];
    for (let condition = 0; condition < row.length; condition++) {
      if (!Number.isNaN(row[condition])) present.push(condition);
    }
    return present;
  }

  /** The density is the nearest-neighbour estimate (Loftsgaarden and Quesenberry 1965), which suits skew and ties. */
  private describe(gene: number): void {
    const row = rowOf(this.matrix, gene);
    const present = this.presentConditions(gene);
    const count = present.length;
    const order = ascendingOrder(present.map((condition) => row[condition]));
    const sorted = new Float64Array(count);
    for (let rank = 0; rank < count; rank++) sorted[rank] = row[present[order[rank]]];
    if (!(sorted[count - 1] > sorted[0])) return;

    const mean = sorted.reduce((sum, value) => sum + value, 0) / count;
    const deviation = Math.sqrt(sorted.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (count - 1));
    this.genes.push(gene);
    this.deviations[gene] = deviation;

    const reach = Math.ceil(Math.sqrt(count));
    for (let first = 0, last = 0; first < count; first = ++last) {
      while (last + 1 < count && sorted[last + 1] === sorted[first]) last++;
      const low = Math.max(0, first - reach);
      const high = Math.min(count - 1, last + reach);
      const nearby = (high - low) / count / ((sorted[high] - sorted[low]) / deviation + RESOLUTION);
      // Tied values are as if spread by normal noise of the resolution, whose mean log density this is.
      const tied = (last - first) / count / (RESOLUTION * Math.sqrt(2 * Math.PI * Math.E));
      const surprise = -Math.log(last - first >= reach ? Math.max(nearby, tied) : nearby);
      const grade = Math.floor((((first + last + 1) / 2) * this.gradeCount) / count);
      for (let rank = first; rank <= last; rank++) {
        const condition = present[order[rank]];
        this.surprises[gene * this.matrix.columns + condition] = surprise;
        this.grades[gene * this.gradeStride + condition] = grade;
      }
    }
  }
}
