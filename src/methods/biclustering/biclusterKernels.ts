import { instantiate } from '../../generated/assembly/biclusters.js';

const PAGE_BYTES = 65_536;

type Kernel =
  | 'measure'
  | 'countBits'
  | 'correlateBits'
  | 'correlateGenes'
  | 'screenGenes'
  | 'cutAtGrades'
  | 'cutAroundLevel'
  | 'tallySlots'
  | 'keepInSlot';

/** The exports of assembly/biclusters, where they are described. */
type Kernels = Record<Kernel, (...parameters: number[]) => number> &
  Record<'results' | 'workspace', { readonly value: number }> & {
    readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): void };
  };

/** The kernels, with a memory of their own. */
export function createKernels(): Kernels {
  return instantiate() as Kernels;
}

/** The kernels' memory, grown to reach this address. Growing detaches earlier views. */
export function memoryUpTo({ memory }: Kernels, end: number): ArrayBuffer {
  if (end > memory.buffer.byteLength) memory.grow(Math.ceil((end - memory.buffer.byteLength) / PAGE_BYTES));
  return memory.buffer;
}
