import { chooseFeatures } from '../matrix/chooseFeatures.js';
import type { Matrix, MatrixOptions } from '../matrix/Matrix.js';
import { refuseDuplicateSamples } from '../matrix/refuseDuplicateSamples.js';
import { Transposer } from '../matrix/Transposer.js';
import { refuseLargeMatrix } from '../refuseExcess.js';
import type { Hdf5File } from './Hdf5File.js';
import { readSparse, type TakeValue } from './readStoredValues.js';

/** Reads a feature-barcode matrix in HDF5, which is sparse and stored barcode by barcode. */
export async function readCellRanger(hdf5: Hdf5File, { progress }: MatrixOptions): Promise<Matrix> {
  const { file } = hdf5;
  const sampleCount = await hdf5.lengthOf('matrix/barcodes');
  const featureCount = await hdf5.lengthOf('matrix/features/id');
  if (sampleCount === 0) throw hdf5.damaged('it has no barcodes');
  refuseLargeMatrix(file, featureCount, sampleCount);
  const sampleNames = await hdf5.texts('matrix/barcodes', sampleCount);
  refuseDuplicateSamples(file, sampleNames);
  const { labels, rowOfFeature, notes } = chooseFeatures(file, {
    ids: await hdf5.texts('matrix/features/id', featureCount),
    symbols: await hdf5.texts('matrix/features/name', featureCount),
    types: await hdf5.texts('matrix/features/feature_type', featureCount),
  });
  const transposer = await Transposer.filledBy(labels, (target) => {
    const take: TakeValue = (sample, feature, value) => {
      if (rowOfFeature[feature] >= 0) target.add(rowOfFeature[feature], sample, value);
    };
    return readSparse(hdf5, { path: 'matrix', shape: [sampleCount, featureCount], take, progress });
  });
  return {
    file,
    format: 'Cell Ranger HDF5',
    sampleNames,
    notes,
    countsIfWhole: true,
    ...transposer.contents(sampleCount),
  };
}
