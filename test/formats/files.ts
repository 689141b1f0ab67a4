import { FormatError } from '../../src/formats/FormatError.js';
import { readDataset } from '../../src/formats/readDataset.js';
import { readMatrix } from '../../src/formats/readMatrix.js';

/** A file in memory that counts the streams left open. */
export function fileOf(content, chunkSize = 65536) {
  const bytes = Buffer.from(content);
  const file = {
    name: 'data.txt',
    openCount: 0,
    async *open() {
      file.openCount++;
      try {
        for (let start = 0; start < bytes.length; start += chunkSize) yield bytes.subarray(start, start + chunkSize);
      } finally {
        file.openCount--;
      }
    },
  };
  return file;
}

export async function refusal(reading) {
  const error = await reading.then(
    () => new Error('The file was accepted'),
    (reason) => reason,
  );
  if (!(error instanceof FormatError)) throw error;
  return error;
}

/** A whole matrix, each row as its label followed by its values. */
export async function readWhole(file, options = {}) {
  const { sampleNames, rows, notes } = await readMatrix(file, options);
  const all = [];
  for await (const { label, values } of rows) all.push([label, ...values]);
  return { sampleNames, rows: all, notes };
}

export const tabbed = (...rows) => rows.map((cells) => `${cells.join('\t')}\n`).join('');

export const namedFile = (name, content) => Object.assign(fileOf(content), { name });

/** All that the files of a dataset give. They are named by the keys of `contents`, and must end up closed. */
export async function readAll(contents, options = {}) {
  const files = Object.entries(contents).map(([name, content]) => namedFile(name, content));
  let matrix;
  try {
    const dataset = await readDataset(files, options);
    ({ matrix } = dataset);
    const rows = [];
    for await (const { label, values } of matrix.rows) rows.push([label, ...values]);
    return {
      ...matrix,
      ...dataset.sheet,
      rows,
      columnsSetAside: matrix.columns?.filter(({ role }) => role === 'SET_ASIDE').map(({ name }) => name),
      notes: [...matrix.notes, ...dataset.sheet.notes].join('\n'),
      attributes: Object.fromEntries(dataset.sheet.attributes.map(({ name, values }) => [name, values])),
      roles: Object.fromEntries(dataset.roles.map(({ name, role }) => [name, role])),
    };
  } finally {
    matrix?.close?.();
    expect(files.filter(({ openCount }) => openCount > 0)).toEqual([]);
  }
}
