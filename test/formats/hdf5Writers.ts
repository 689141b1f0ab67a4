import h5wasm from 'h5wasm';

const { FS } = await h5wasm.ready;

export function hdf5(fill) {
  const file = new h5wasm.File('/written', 'w');
  fill(file);
  file.close();
  return FS.readFile('/written');
}

export function addNames(file, { sampleNames, rows }) {
  file.create_group('obs').create_dataset({ name: '_index', data: sampleNames });
  file.create_group('var').create_dataset({ name: '_index', data: rows.map(([label]) => label) });
}

/** An h5ad file with the matrix as its X. `others` gives the rows of `raw/X` or of a layer, by path. */
export function denseAnnData(matrix, others = {}) {
  const { sampleNames, rows } = matrix;
  const shape = [sampleNames.length, rows.length];
  const byCell = (values) => Float64Array.from(sampleNames.flatMap((_, sample) => values.map((row) => row[sample])));
  return hdf5((file) => {
    addNames(file, matrix);
    file.create_dataset({ name: 'X', data: byCell(rows.map((row) => row.slice(1))), shape });
    for (const [path, values] of Object.entries(others)) {
      const [parent, name] = path.split('/');
      const group = file.create_group(parent);
      group.create_dataset({ name, data: byCell(values), shape });
      if (parent === 'raw') addNames(group, matrix);
    }
  });
}
