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
  const binned = {
    sampleCount,
    bins: new Uint8Array(new SharedArrayBuffer(geneCount * sampleCount)),
    levels: new Float32Array(new SharedArrayBuffer(geneCount * BIN_COUNT * Float32Array.BYTES_PER_ELEMENT)),
    medians: new Float32Array(new SharedArrayBuffer(geneCount * Float32Array.BYTES_PER_ELEMENT)),
  };
  declareSize(binned);
  return binned;
}

const ballast = new WeakMap<ArrayBufferLike, ArrayBuffer>();

/**
 * V8 leaves shared memory out when it decides to collect garbage, so dropped bins would pile up by the gigabyte. An
 * ordinary buffer that lives as long on this thread makes it count them, and takes no memory as it is never touched.
 */
export function declareSize({ bins, levels }: BinnedGenes): void {
  if (!ballast.has(bins.buffer)) ballast.set(bins.buffer, new ArrayBuffer(bins.byteLength + levels.byteLength));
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
