import { sharedBuffer } from '../sharedMemory.js';

export const BIN_COUNT = 256;

/** An expression matrix with each value replaced by the nearest of its gene's 256 levels, on shared memory. */
export interface BinnedGenes {
  readonly sampleCount: number;
  /** Genes × samples. */
  readonly bins: Uint8Array;
  /** Genes × `BIN_COUNT`, never descending within a gene: the value that each bin stands for. */
  readonly levels: Float32Array;
  /** For each gene, what stands in for a missing value. */
  readonly medians: Float32Array;
}

/** Slots for `createBinner` to fill. One that is never filled is a constant gene. */
export function allocateBins(geneCount: number, sampleCount: number): BinnedGenes {
  return {
    sampleCount,
    bins: new Uint8Array(sharedBuffer(geneCount * sampleCount)),
    levels: new Float32Array(sharedBuffer(geneCount * BIN_COUNT * Float32Array.BYTES_PER_ELEMENT)),
    medians: new Float32Array(sharedBuffer(geneCount * Float32Array.BYTES_PER_ELEMENT)),
  };
}

/** The last bin on the lower side of the value halfway between two bins. */
export function midpointBin({ levels }: BinnedGenes, gene: number, lower: number, upper: number): number {
  const offset = gene * BIN_COUNT;
  const midpoint = (levels[offset + lower] + levels[offset + upper]) / 2;
  let bin = lower;
  while (bin + 1 < upper && levels[offset + bin + 1] <= midpoint) bin++;
  return bin;
}

/** A view of the first slots. */
export function firstGenes({ sampleCount, bins, levels, medians }: BinnedGenes, count: number): BinnedGenes {
  return {
    sampleCount,
    bins: bins.subarray(0, count * sampleCount),
    levels: levels.subarray(0, count * BIN_COUNT),
    medians: medians.subarray(0, count),
  };
}
