import { type DenseMatrix, rowOf } from '../DenseMatrix.js';
import { sharedBuffer } from '../sharedMemory.js';
import { ascendingOrder } from '../statistics/ascendingOrder.js';

/** Differences below this share of a gene's deviation count for nothing, so ties and exact fits have finite evidence. */
export const RESOLUTION = 0.02;

/** Values are as if spread by normal noise of the resolution, whose mean log density is that of a box this wide. */
const NARROWEST_SPREAD = RESOLUTION * Math.sqrt(2 * Math.PI * Math.E);

/** The grade of a cell that no bicluster may hold. */
export const UNUSABLE = 127;

/** What each gene's own values lead one to expect of a cell. Arrays are on shared memory, and row-major. */
export interface BackgroundCells {
  readonly matrix: DenseMatrix;
  /** Each gene's standard deviation. */
  readonly deviations: Float64Array;
  /** −ln of the density of the gene's values at the cell, in units of the gene's deviation. */
  readonly surprises: Float32Array;
  /** The cell's mid-rank within its gene, scaled to 0 … gradeCount − 1. A gene's row is padded to whole words. */
  readonly grades: Uint8Array;
  readonly gradeWords: Int32Array;
  readonly gradeStride: number;
  readonly gradeCount: number;
}

export interface Background extends BackgroundCells {
  /** The genes that vary. Any pattern fits the others, and says nothing about them. */
  readonly genes: Int32Array;
  readonly hasMissing: boolean;
  readonly logFactorials: Float64Array;
}

/** For `describeGenes` to fill. */
export function allocateCells(matrix: DenseMatrix): BackgroundCells {
  const { rows, columns } = matrix;
  const gradeStride = 4 * Math.ceil(columns / 4);
  const grades = new Uint8Array(sharedBuffer(rows * gradeStride)).fill(UNUSABLE);
  return {
    matrix,
    grades,
    gradeStride,
    deviations: new Float64Array(sharedBuffer(8 * rows)),
    surprises: new Float32Array(sharedBuffer(4 * rows * columns)),
    gradeWords: new Int32Array(grades.buffer),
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
  const logFactorials = new Float64Array(sharedBuffer(8 * (Math.max(matrix.rows, matrix.columns) + 1)));
  for (let n = 2; n < logFactorials.length; n++) logFactorials[n] = logFactorials[n - 1] + Math.log(n);
  return { ...cells, genes, logFactorials, hasMissing: matrix.values.includes(NaN) };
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
    for (let rank = first; rank <= last; rank++) {
      const condition = present[order[rank]];
      background.surprises[gene * background.matrix.columns + condition] = surprise;
      background.grades[gene * background.gradeStride + condition] = grade;
    }
  }
}
