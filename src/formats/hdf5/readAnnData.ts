import { listed, quote } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { Matrix, MatrixOptions } from '../matrix/Matrix.js';
import { refuseDuplicateSamples } from '../matrix/refuseDuplicateSamples.js';
import { Transposer } from '../matrix/Transposer.js';
import { refuseLargeMatrix } from '../refuseExcess.js';
import { chooseTable, type Tables } from './chooseTable.js';
import type { Hdf5File } from './Hdf5File.js';
import { readDataFrame } from './readDataFrame.js';
import { readDense, readSparse, type TakeValue } from './readStoredValues.js';

/** The matrices of the file by name, each with the paths of its values and its genes. */
async function listTables(hdf5: Hdf5File): Promise<Tables> {
  const tables: Tables = new Map();
  const places = [
    ['X', 'X', 'var'],
    ['raw', 'raw/X', 'raw/var'],
    ['raw', 'raw.X', 'raw.var'],
    ...((await hdf5.describe('layers'))?.keys ?? []).map((name) => [name, `layers/${name}`, 'var']),
  ];
  for (const [name, path, genes] of places) {
    const node = await hdf5.describe(path);
    if (node?.keys || node?.shape?.length) tables.set(tables.has(name) ? path : name, { path, genes });
  }
  return tables;
}

/** Reads an AnnData file of any version: `X`, `raw` or a layer, dense or sparse, with `obs` as attributes. */
export async function readAnnData(hdf5: Hdf5File, options: MatrixOptions): Promise<Matrix> {
  const { file } = hdf5;
  const tables = await listTables(hdf5);
  const names = [...tables.keys()];
  if (names.length === 0) throw new FormatError(file, 'The h5ad file has no values: no X, raw or layer.');
  const { chosen, notes } =
    options.table === undefined ? await chooseTable(hdf5, tables) : { chosen: options.table, notes: [] };
  if (!tables.has(chosen)) {
    throw new FormatError(file, `There is no matrix ${quote(chosen)}. Choose one of ${listed(names, 30)}.`);
  }
  const { path, genes } = tables.get(chosen)!;
  const stored = (await hdf5.describe(path, 'shape', 'h5sparse_shape', 'encoding-type', 'h5sparse_format'))!;
  const shape = [stored.shape ?? stored.attributes.shape ?? stored.attributes.h5sparse_shape].flat().map(Number);
  const encoding = stored.shape
    ? 'dense'
    : String(stored.attributes['encoding-type'] ?? stored.attributes.h5sparse_format);
  if (shape.length !== 2 || !shape.every(Number.isInteger) || !/^(dense|cs[rc])/.test(encoding)) {
    throw hdf5.damaged(`${quote(path)} is no matrix`);
  }
  const [sampleCount, geneCount] = shape;
  if (sampleCount < 1 || geneCount < 1) throw new FormatError(file, 'The h5ad file has no cells or no genes.');
  refuseLargeMatrix(file, geneCount, sampleCount);

  const observations = await readDataFrame(hdf5, 'obs', sampleCount);
  const sampleNames = (await observations.index()).map((name, sample) => name || `sample${sample + 1}`);
  refuseDuplicateSamples(file, sampleNames);
  const attributes = await observations.columns();
  const labels = (await (await readDataFrame(hdf5, genes, geneCount)).index()).map(
    (name, row) => name || `row${row + 1}`,
  );
  const logIfSmall = (await hdf5.describe('uns/log1p')) !== null;
  const missing = Number(options.missing || NaN);
  const transposer = await Transposer.filledBy(labels, (target) => {
    const bySample: TakeValue = (sample, gene, value) => target.add(gene, sample, value === missing ? NaN : value);
    const source = { path, progress: options.progress };
    if (encoding.startsWith('csc')) {
      const take: TakeValue = (gene, sample, value) => bySample(sample, gene, value);
      return readSparse(hdf5, { ...source, shape: [geneCount, sampleCount], take });
    }
    const read = encoding === 'dense' ? readDense : readSparse;
    return read(hdf5, { ...source, shape: [sampleCount, geneCount], take: bySample });
  });
  const others = names.filter((name) => name !== chosen);
  if (others.length > 0) notes.push(`Read the matrix ${quote(chosen)}, not ${listed(others)}; --table chooses.`);
  return {
    file,
    format: 'h5ad',
    sampleNames,
    attributes,
    notes,
    countsIfWhole: true,
    logIfSmall,
    tables: { names, chosen },
    ...transposer.contents(sampleCount),
  };
}
