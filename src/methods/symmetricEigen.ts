import { instantiate } from '../generated/assembly/mixture.js';

interface Kernels {
  readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): void };
  /** Where its free memory starts. */
  readonly points: { readonly value: number };
  symmetricEigen(matrix: number, size: number, values: number, vectors: number, work: number): void;
}

const PAGE_BYTES = 65_536;
/** The kernel goes so many doubles past the end of its scratch row. */
const OVERHANG = 8;

/** Eigenvalues, largest first, and unit eigenvectors (one a row) of a symmetric matrix. */
export function symmetricEigen(matrix: Float64Array, values: Float64Array, vectors: Float64Array): void {
  const size = values.length;
  // An instance of its own, since a kernel's memory never shrinks.
  const kernels = instantiate() as Kernels;
  const [vectorsAt, valuesAt, workAt] = [size * size, 2 * size * size, 2 * size * size + size];
  const length = workAt + size + OVERHANG;
  kernels.memory.grow(1 + Math.ceil((8 * length) / PAGE_BYTES));
  const memory = new Float64Array(kernels.memory.buffer, kernels.points.value, length);
  const address = (at: number): number => memory.byteOffset + 8 * at;
  memory.set(matrix);
  kernels.symmetricEigen(address(0), size, address(valuesAt), address(vectorsAt), address(workAt));
  values.set(memory.subarray(valuesAt, workAt));
  vectors.set(memory.subarray(vectorsAt, valuesAt));
}
