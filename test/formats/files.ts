import { FormatError } from '../../src/formats/FormatError.js';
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
