import { BIN_COUNT, type BinnedGenes } from './BinnedGenes.js';
import { Workspace } from './Workspace.js';

/**
 * A function that fills a gene's slot from its values, one for each sample. Every sample is binned by the quantiles of
 * the training samples, whose median also stands in for missing values. Up to 256 training samples, distinct values
 * (in single precision, as in scikit-learn) get distinct bins.
 */
export function createBinner(
  { bins, levels, medians, sampleCount }: BinnedGenes,
  trainingSamples: readonly number[],
): (gene: number, values: Float64Array) => void {
  const training = Int32Array.from(trainingSamples);
  const workspace = new Workspace();
  const valuesAt = workspace.reserve(sampleCount * Float64Array.BYTES_PER_ELEMENT);
  const trainingAt = workspace.reserve(training.byteLength);
  const keysAt = workspace.reserve(2 * training.byteLength);
  const levelsAt = workspace.reserve(BIN_COUNT * Float32Array.BYTES_PER_ELEMENT);
  const roomForBinsAt = workspace.reserve(sampleCount + 8);

  return (gene, values) => {
    const { buffer, kernels } = workspace;
    // Shared memory is copied a word at a time only between equally aligned addresses.
    const binsAt = roomForBinsAt + ((gene * sampleCount) % 8);
    new Float64Array(buffer, valuesAt, sampleCount).set(values);
    new Int32Array(buffer, trainingAt, training.length).set(training);
    medians[gene] = kernels.binGene(valuesAt, sampleCount, trainingAt, training.length, keysAt, levelsAt, binsAt);
    levels.set(new Float32Array(buffer, levelsAt, BIN_COUNT), gene * BIN_COUNT);
    bins.set(new Uint8Array(buffer, binsAt, sampleCount), gene * sampleCount);
  };
}
