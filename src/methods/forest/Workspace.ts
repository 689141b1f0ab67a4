import { instantiate } from '../../generated/assembly/forest.js';

/** The exports of assembly/forest, where their arguments are described. */
interface Kernels {
  readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): void };
  readonly workspace: { readonly value: number };
  binGene(...addressesAndCounts: number[]): number;
  screenGenes(...addressesAndCounts: number[]): void;
}

const PAGE_BYTES = 65_536;
const CACHE_LINE_BYTES = 64;

let threadKernels: Kernels | undefined;

/**
 * A layout of the WebAssembly kernels' memory. All workspaces of a thread overlap, so each use writes all its inputs
 * afresh. The bins themselves stay outside, where the garbage collector can free them.
 */
export class Workspace {
  readonly kernels = (threadKernels ??= instantiate() as Kernels);
  private end = this.kernels.workspace.value;

  /** The address of room for so many bytes. Views made earlier may be detached by this. */
  reserve(bytes: number): number {
    const address = this.end;
    this.end += Math.ceil(bytes / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
    const lacking = this.end - this.buffer.byteLength;
    if (lacking > 0) this.kernels.memory.grow(Math.ceil(lacking / PAGE_BYTES));
    return address;
  }

  get buffer(): ArrayBuffer {
    return this.kernels.memory.buffer;
  }
}
