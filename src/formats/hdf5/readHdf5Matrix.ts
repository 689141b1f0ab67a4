import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import type { Matrix, MatrixOptions } from '../matrix/Matrix.js';
import { Hdf5File } from './Hdf5File.js';
import { readAnnData } from './readAnnData.js';
import { readCellRanger } from './readCellRanger.js';

/** Other formats on HDF5, by a group that only they have. */
const OTHER_FORMATS: [group: string, problem: string][] = [
  ['row_attrs', 'a loom file. Convert it with anndata.io.read_loom(path).write_h5ad("data.h5ad")'],
  ['assays', 'an h5Seurat file. Convert it with SeuratDisk\'s Convert(path, dest = "h5ad")'],
  ['mod', 'a MuData file. Write its RNA part with mdata["rna"].write_h5ad("data.h5ad")'],
  ['0', "a GCTX file. Convert it to GCT with cmapR's write_gct(parse_gctx(path))"],
  ['est_counts', "kallisto's estimates for transcripts. Sum them to genes in R with tximport"],
];

/** Reads an h5ad file, or the HDF5 matrix of Cell Ranger 3 and later. */
export function readHdf5Matrix(file: InputFile, options: MatrixOptions): Promise<Matrix> {
  return Hdf5File.with(file, async (hdf5) => {
    const keys = (await hdf5.describe('/'))?.keys ?? [];
    const [, problem] = OTHER_FORMATS.find(([group]) => keys.includes(group)) ?? [];
    if (problem) throw new FormatError(file, `The file is ${problem}.`);
    if (keys.includes('obs') && keys.includes('var')) return readAnnData(hdf5, options);
    if (await hdf5.describe('matrix/features')) return readCellRanger(hdf5, options);
    throw new FormatError(
      file,
      'The HDF5 file is neither h5ad nor a Cell Ranger matrix. Export it as h5ad or a table.',
    );
  });
}
