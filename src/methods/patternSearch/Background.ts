import { sum } from '../../base/collections.js';
import { type DenseMatrix, rowOf } from '../DenseMatrix.js';
import { sharedBuffer } from '../sharedMemory.js';
import { ascendingOrder } from '../statistics/ascendingOrder.js';

/** Differences below this share of a gene's deviation count for nothing, so ties and exact fits have finite evidence. */
export const RESOLUTION = 0.02;

/** Values are as if spread by normal noise of the resolution, whose mean log density is that of a box this wide. */
const NARROWEST_SPREAD = RESOLUTION * Math.sqrt(2 * Math.PI * Math.E);

/** A gene's prior is inverse to its rank by deviation plus this, so about so many are equal at the top. */
const EQUAL_GENES = 100;

const LARGE_CELLS = 2 ** 20;

/** The grade of a cell that no bicluster may hold. */
export const UNUSABLE = 127;

/** `coarseSurprises` count in parts of this size. */
export const SURPRISE_STEP = 1 / 16;

/** What each gene's own values lead one to expect of a cell. Arrays are on shared memory, and row-major unless they say. */
export interface BackgroundCells {
  readonly matrix: DenseMatrix;
  /** Each gene's standard deviation. */
  readonly deviations: Float64Array;
  /** −ln of the density of the gene's values at the cell, in units of the gene's deviation. */
  readonly surprises: Float32Array;
  /** The cell's mid-rank within its gene, scaled to 0 … gradeCount − 1. A gene's row is padded to whole vectors. */
  readonly grades: Uint8Array;
  readonly gradeStride: number;
  readonly gradeCount: number;
  /** For passes over all genes, column-major: each gene at mean 0 and deviation 1, and NaN where it is of no use. */
  readonly standardized: Float32Array;
  readonly coarseSurprises: Int8Array;
  /** The length of a column of those two: the genes, padded to whole vectors. */
  readonly geneStride: number;
  /** One bit for each cell, set if it is above its gene's mean. A gene's row is padded to whole 64-bit words. */
  readonly highBits: Uint8Array;
  readonly bitStride: number;
}

export interface Background extends BackgroundCells {
  /** The genes that vary. Any pattern fits the others, and says nothing about them. */
  readonly genes: Int32Array;
  /**
   * −ln of each gene's share of a prior that leans towards the genes that vary most, as those carry most of the signal.
   * Shuffling a gene's values does not change it, so it may weight a correction for multiple tests.
   */
  readonly namingCosts: Float64Array;
  readonly hasMissing: boolean;
  readonly logFactorials: Float64Array;
}

/** In a smaller matrix a step takes less time than handing it to a thread does. */
export function isLarge({ rows, columns }: DenseMatrix): boolean {
  return rows * columns >= LARGE_CELLS;
}

/** For `describeGenes` to fill. */
export function allocateCells(matrix: DenseMatrix): BackgroundCells {
  const { rows, columns } = matrix;
  const gradeStride = 16 * Math.ceil(columns / 16);
  const grades = new Uint8Array(sharedBuffer(rows * gradeStride)).fill(UNUSABLE);
  const geneStride = 4 * Math.ceil(rows / 4);
  const bitStride = 8 * Math.ceil(columns / 64);
  return {
    matrix,
    geneStride,
    bitStride,
    standardized: new Float32Array(sharedBuffer(4 * geneStride * columns)).fill(NaN),
    coarseSurprises: new Int8Array(sharedBuffer(geneStride * columns)),
    highBits: new Uint8Array(sharedBuffer(rows * bitStride)),
    grades,
    gradeStride,
    deviations: new Float64Array(sharedBuffer(8 * rows)),
    surprises: new Float32Array(sharedBuffer(4 * rows * columns)),
    gradeCount: Math.min(columns, UNUSABLE),
  };
}

export function describeGenes({ cells, genes }: { cells: BackgroundCells; genes: number[] }): void {
  for (const gene of genes) describeGene(cells, gene);
}

/** Once every gene is described. */
export function completeBackground(cells: BackgroundCells): Background {
  const { matrix, deviations } = cells;
  const varying = [...deviations.keys()].filter((gene) => deviations[gene] > 0);
  const genes = new Int32Array(sharedBuffer(4 * varying.length));
  genes.set(varying);
  const total = sum(varying.map((_, rank) => 1 / (EQUAL_GENES + rank)));
  const namingCosts = new Float64Array(sharedBuffer(8 * matrix.rows));
  byDeviation({ genes, deviations }).forEach(
    (gene, rank) => (namingCosts[gene] = Math.log(total * (EQUAL_GENES + rank))),
  );
  const logFactorials = new Float64Array(sharedBuffer(8 * (Math.max(matrix.rows, matrix.columns) + 1)));
  for (let n = 2; n < logFactorials.length; n++) logFactorials[n] = logFactorials[n - 1] + Math.log(n);
  return { ...cells, genes, namingCosts, logFactorials, hasMissing: matrix.values.includes(NaN) };
}

/** The genes that vary, the most variable first. */
export function byDeviation({ genes, deviations }: Pick<Background, 'genes' | 'deviations'>): number[] {
  return [...genes].sort((first, second) => deviations[second] - deviations[first]);
}

/** −ln of a set's weight; those of all sets of its size sum to at most 1. Half is shared equally, half by the prior. */
export function costOfNaming(background: Background, genes: readonly number[]): number {
  const byPrior = sum(genes.map((gene) => background.namingCosts[gene])) - background.logFactorials[genes.length];
  return Math.LN2 + Math.min(byPrior, logChoose(background, background.genes.length, genes.length));
}

export function logChoose({ logFactorials }: Background, n: number, k: number): number {
  return k > n ? -Infinity : logFactorials[n] - logFactorials[k] - logFactorials[n - k];
}

/** The conditions at which a gene has a value. */
export function presentConditions(matrix: DenseMatrix, gene: number): number[] {
  const row = rowOf(matrix, gene);
  const present: number[] = [];
  for (let condition = 0; condition < row.length; condition++) {
    if (!Number.isNaN(row[condition])) present.push(condition);
  }
  return present;
}

/**
 * The density is the nearest-neighbour estimate (Loftsgaarden and Quesenberry 1965), which suits skew, or where values
 * crowd, their share within the narrowest spread. Any shortfall in it would count as evidence in every cell.
 */
function describeGene(background: BackgroundCells, gene: number): void {
  const row = rowOf(background.matrix, gene);
  const present = presentConditions(background.matrix, gene);
  const count = present.length;
  const order = ascendingOrder(present.map((condition) => row[condition]));
  const sorted = new Float64Array(count);
  for (let rank = 0; rank < count; rank++) sorted[rank] = row[present[order[rank]]];
  if (!(sorted[count - 1] > sorted[0])) return;

  const mean = sorted.reduce((sum, value) => sum + value, 0) / count;
  const deviation = Math.sqrt(sorted.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (count - 1));
  background.deviations[gene] = deviation;

  const reach = Math.ceil(Math.sqrt(count));
  const margin = (NARROWEST_SPREAD * deviation) / 2;
  let [firstClose, lastClose] = [0, 0];
  for (let first = 0, last = 0; first < count; first = ++last) {
    while (last + 1 < count && sorted[last + 1] === sorted[first]) last++;
    const low = Math.max(0, first - reach);
    const high = Math.min(count - 1, last + reach);
    const nearby = (high - low) / count / Math.max((sorted[high] - sorted[low]) / deviation, NARROWEST_SPREAD);
    while (sorted[firstClose] < sorted[first] - margin) firstClose++;
    while (lastClose + 1 < count && sorted[lastClose + 1] <= sorted[first] + margin) lastClose++;
    const crowded = lastClose - firstClose >= reach ? (lastClose - firstClose) / count / NARROWEST_SPREAD : 0;
    const surprise = -Math.log(Math.max(nearby, crowded));
    const grade = Math.floor((((first + last + 1) / 2) * background.gradeCount) / count);
    const coarseSurprise = Math.min(127, Math.round(surprise / SURPRISE_STEP));
    const standard = (sorted[first] - mean) / deviation;
    for (let rank = first; rank <= last; rank++) {
      const condition = present[order[rank]];
      background.surprises[gene * background.matrix.columns + condition] = surprise;
      background.grades[gene * background.gradeStride + condition] = grade;
      background.standardized[condition * background.geneStride + gene] = standard;
      background.coarseSurprises[condition * background.geneStride + gene] = coarseSurprise;
      if (standard > 0) background.highBits[gene * background.bitStride + (condition >> 3)] |= 1 << (condition & 7);
    }
  }
}
