import type { DenseMatrix } from '../DenseMatrix.js';

export const BIN_COUNT = 256;

/** An expression matrix with each value replaced by the nearest of its gene's 256 levels. */
export interface BinnedGenes {
  readonly sampleCount: number;
  /** Genes × samples. */
  readonly bins: Uint8Array;
  /** Genes × `BIN_COUNT`, never descending within a gene: the value that each bin stands for. */
  readonly levels: Float32Array;
}

/**
 * Bins every sample by the quantiles of the training samples, whose median also stands in for missing values. Up to
 * 256 training samples, distinct values (in single precision, as in scikit-learn) get distinct bins.
 */
export function binGenes(matrix: DenseMatrix, trainingSamples: readonly number[]): BinnedGenes {
  const { rows, columns, values } = matrix;
  const bins = new Uint8Array(rows * columns);
  const levels = new Float32Array(rows * BIN_COUNT);
  const training = new Float32Array(trainingSamples.length);
  const cuts = new Float64Array(BIN_COUNT - 1);

  for (let gene = 0; gene < rows; gene++) {
    const row = gene * columns;
    let present = 0;
    for (const sample of trainingSamples) {
      if (!Number.isNaN(values[row + sample])) training[present++] = values[row + sample];
    }
    if (present === 0) continue;

    const sorted = training.subarray(0, present).sort();
    const median = (sorted[(present - 1) >> 1] + sorted[present >> 1]) / 2;
    const geneLevels = levels.subarray(gene * BIN_COUNT, (gene + 1) * BIN_COUNT);
    placeLevels(sorted, geneLevels);
    for (let bin = 0; bin < cuts.length; bin++) cuts[bin] = (geneLevels[bin] + geneLevels[bin + 1]) / 2;
    for (let cell = row; cell < row + columns; cell++) {
      bins[cell] = countBelow(cuts, Math.fround(Number.isNaN(values[cell]) ? median : values[cell]));
    }
  }
  return { sampleCount: columns, bins, levels };
}

/**
 * Puts each distinct value at the bin of its mid-rank, which keeps a block of tied zeros apart from its neighbours.
 * The bins left over divide the gaps evenly, so that a threshold can lie halfway between any two samples.
 */
function placeLevels(sorted: Float32Array, levels: Float32Array): void {
  let lastBin = -1;
  let lastValue = sorted[0];
  for (let start = 0, end = 0; start < sorted.length; start = end) {
    const value = sorted[start];
    while (end < sorted.length && sorted[end] === value) end++;
    const bin = Math.floor(((start + end) * BIN_COUNT) / (2 * sorted.length));
    if (bin === lastBin) continue;

    const step = (value - lastValue) / (bin - lastBin);
    for (let between = lastBin + 1; between < bin; between++) levels[between] = lastValue + step * (between - lastBin);
    levels[bin] = value;
    lastBin = bin;
    lastValue = value;
  }
  levels.fill(lastValue, lastBin + 1);
}

/** A binary search without branches, which the processor could not predict. */
function countBelow(cuts: Float64Array, value: number): number {
  let count = 0;
  for (let step = BIN_COUNT / 2; step > 0; step >>= 1) count += step & -Number(cuts[count + step - 1] < value);
  return count;
}

/** The last bin on the lower side of the value halfway between two bins. */
export function midpointBin({ levels }: BinnedGenes, gene: number, lower: number, upper: number): number {
  const offset = gene * BIN_COUNT;
  const midpoint = (levels[offset + lower] + levels[offset + upper]) / 2;
  let bin = lower;
  while (bin + 1 < upper && levels[offset + bin + 1] <= midpoint) bin++;
  return bin;
}
