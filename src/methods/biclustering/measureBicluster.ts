import { type DenseMatrix, rowOf } from '../DenseMatrix.js';
import { createKernels, memoryUpTo } from './biclusterKernels.js';

export interface BiclusterMeasures {
  /** Maximal standard area (Giráldez et al. 2007): the area of the band that holds the standardised genes. */
  readonly msa: number;
  /** Mean squared residue (Cheng and Church 2000): the mean of (value − row mean − column mean + overall mean)². */
  readonly msr: number;
  readonly volume: number;
  /** The mean of (value − row mean)². */
  readonly geneVariance: number;
}

/** Rows are copied to the kernel as they are needed. Past this size the copies are dropped, and made anew. */
const MOST_COPIED_BYTES = 2 ** 27;

const kernels = createKernels();
const OFFSETS = kernels.workspace.value;
const RESULTS = kernels.results.value / 8;
let words = new Int32Array(kernels.memory.buffer);
let doubles = new Float64Array(kernels.memory.buffer);

/** A search reuses one for all its measurements. It remembers rows, so the matrix may not change meanwhile. */
export interface Workspace {
  /** The address of the kernel's list of rows, which follows its list of conditions. */
  readonly rows: number;
  matrix?: DenseMatrix;
  /** Where each row's copy is; 0 if it has none. */
  addressOfRow: Int32Array;
}

/** The thread has one kernel memory, and its copies are those that this table lists. */
let residentRows: Int32Array | undefined;
let endOfCopies = 0;

export function createWorkspace(conditionCount: number): Workspace {
  return { rows: OFFSETS + 16 * Math.ceil(conditionCount / 4 + 1), addressOfRow: new Int32Array() };
}

/** SMOB's four objectives, for a bicluster without missing cells whose conditions ascend. */
export function measureBicluster(
  matrix: DenseMatrix,
  { genes, conditions }: { genes: ArrayLike<number>; conditions: ArrayLike<number> },
  workspace: Workspace = createWorkspace(conditions.length),
): BiclusterMeasures {
  if (workspace.matrix !== matrix || workspace.addressOfRow !== residentRows || endOfCopies > MOST_COPIED_BYTES) {
    dropCopies(workspace, matrix);
  }
  const { rows, addressOfRow } = workspace;
  for (let at = 0; at < genes.length; at++) {
    const address = (addressOfRow[genes[at]] ||= copyRow(rowOf(matrix, genes[at])));
    words[(rows >> 2) + at] = address;
  }
  for (let at = 0; at < conditions.length; at++) words[(OFFSETS >> 2) + at] = 8 * conditions[at];
  kernels.measure(rows, genes.length, OFFSETS, conditions.length, rows + 16 * ((genes.length >> 2) + 2));
  const volume = genes.length * conditions.length;
  return {
    msa: doubles[RESULTS],
    msr: doubles[RESULTS + 1] / volume,
    volume,
    geneVariance: doubles[RESULTS + 2] / volume,
  };
}

function dropCopies(workspace: Workspace, matrix: DenseMatrix): void {
  workspace.matrix = matrix;
  residentRows = workspace.addressOfRow = new Int32Array(matrix.rows);
  // Room for the list of rows and their moments.
  endOfCopies = workspace.rows + 24 * (matrix.rows + 8);
}

function copyRow(row: Float64Array): number {
  const address = endOfCopies;
  endOfCopies += row.byteLength;
  if (endOfCopies > doubles.byteLength) {
    words = new Int32Array(memoryUpTo(kernels, 2 * endOfCopies));
    doubles = new Float64Array(kernels.memory.buffer);
  }
  doubles.set(row, address / 8);
  return address;
}
