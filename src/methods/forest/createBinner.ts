import { indexes } from '../../base/collections.js';
import { BIN_COUNT, type BinnedGenes } from './BinnedGenes.js';
import { Workspace } from './Workspace.js';

const LEVEL_BYTES = BIN_COUNT * Float32Array.BYTES_PER_ELEMENT;

interface Views {
  values: Float64Array;
  training: Int32Array;
  levels: Uint8Array;
  bins: Uint8Array[];
}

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
  const levelBytes = new Uint8Array(levels.buffer, levels.byteOffset, levels.byteLength);
  const workspace = new Workspace();
  const valuesAt = workspace.reserve(sampleCount * Float64Array.BYTES_PER_ELEMENT);
  const trainingAt = workspace.reserve(training.byteLength);
  const keysAt = workspace.reserve(2 * training.byteLength);
  const levelsAt = workspace.reserve(LEVEL_BYTES);
  const roomForBinsAt = workspace.reserve(sampleCount + 8);

  const createViews = (): Views => {
    const { buffer } = workspace;
    return {
      values: new Float64Array(buffer, valuesAt, sampleCount),
      training: new Int32Array(buffer, trainingAt, training.length),
      levels: new Uint8Array(buffer, levelsAt, LEVEL_BYTES),
      // Shared memory is copied a word at a time only between equally aligned addresses.
      bins: indexes(8).map((shift) => new Uint8Array(buffer, roomForBinsAt + shift, sampleCount)),
    };
  };
  let views = createViews();

  return (gene, values) => {
    // A view is emptied when the workspace grows.
    if (views.levels.length === 0) views = createViews();
    const shift = (gene * sampleCount) % 8;
    views.values.set(values);
    views.training.set(training);
    medians[gene] = workspace.kernels.binGene(
      valuesAt,
      sampleCount,
      trainingAt,
      training.length,
      keysAt,
      levelsAt,
      roomForBinsAt + shift,
    );
    levelBytes.set(views.levels, gene * LEVEL_BYTES);
    bins.set(views.bins[shift], gene * sampleCount);
  };
}
