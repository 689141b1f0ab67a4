import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { FormatError } from '../../src/formats/FormatError.js';
import { readAll, refusal } from './files.js';
import { addNames, denseAnnData, hdf5 } from './hdf5Writers.js';
import { entriesOf } from './writers.js';

// Written by AnnData 0.13; see generate.py beside it.
const CELLS = gunzipSync(readFileSync('test/fixtures/formats/cells.h5ad.gz'));

function addSparse(group, entries, majorCount) {
  const sorted = entries.toSorted((first, second) => first[0] - second[0]);
  const starts = Int32Array.from({ length: majorCount + 1 }, (_, major) => sorted.filter(([at]) => at < major).length);
  group.create_dataset({ name: 'data', data: Float64Array.from(sorted, (entry) => entry[2]) });
  group.create_dataset({ name: 'indices', data: Int32Array.from(sorted, (entry) => entry[1]) });
  group.create_dataset({ name: 'indptr', data: starts });
}
const bySample = (matrix) => entriesOf(matrix).map(([row, sample, value]) => [sample, row, value]);

const h5ad = (matrix, encoding, declared?) =>
  encoding === 'dense'
    ? denseAnnData(matrix)
    : hdf5((file) => {
        const shape = [matrix.sampleNames.length, matrix.rows.length];
        addNames(file, matrix);
        const group = file.create_group('X');
        group.create_attribute('encoding-type', `${encoding}_matrix`);
        group.create_attribute('shape', declared ?? shape);
        addSparse(group, encoding === 'csr' ? bySample(matrix) : entriesOf(matrix), shape[encoding === 'csr' ? 0 : 1]);
      });

const SMALL = {
  sampleNames: ['a', 'b'],
  rows: [
    ['g', 1, 0],
    ['h', 2, 3],
  ],
};

test("reads AnnData's X, with obs as attributes", async () => {
  expect(await readAll({ CELLS })).toMatchObject({
    sampleNames: ['c1', 'c2', 'cé'],
    rows: [
      ['TP53', 0.25, 0, 7.5],
      ['MYC', 0, 0.5, 1],
    ],
    tables: { names: ['X', 'raw', 'counts', 'dense'], chosen: 'X' },
    attributes: {
      type: ['B', null, 'T'],
      stage: ['late', 'early', 'late'],
      share: ['0.1', null, '2'],
      age: [null, '40', '51'],
      kept: ['TRUE', 'FALSE', 'TRUE'],
    },
  });
});

test.each([
  [
    'counts',
    [
      ['TP53', 1, 0, 30],
      ['MYC', 0, 2, 4],
    ],
  ],
  [
    'dense',
    [
      ['TP53', 1.1, 0.1, 30.1],
      ['MYC', 0.1, 2.1, 4.1],
    ],
  ],
  [
    'raw',
    [
      ['TP53', 1, 0, 30],
      ['MYC', 0, 2, 4],
      ['ACTB', 7, 8, 9],
    ],
  ],
])("reads AnnData's %s", async (table, rows) => {
  expect((await readAll({ CELLS }, { table })).rows).toEqual(rows);
});

test.each(['dense', 'csr', 'csc'])('reads back any %s matrix', async (encoding) => {
  const value = fc.oneof(
    fc.constant(0),
    fc.double({ noDefaultInfinity: true }).map((number) => number + 0),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(value, value, value), { minLength: 30 }), async (values) => {
      const matrix = { sampleNames: ['a', 'b', 'c'], rows: values.map((row, gene) => [`g${gene}`, ...row]) };
      expect(await readAll({ data: h5ad(matrix, encoding) })).toMatchObject(matrix);
    }),
    { seed: 1, numRuns: 1 },
  );
});

test("reads Cell Ranger's matrix without its antibodies", async () => {
  const data = hdf5((file) => {
    const group = file.create_group('matrix');
    addSparse(group, bySample(SMALL), 2);
    group.create_dataset({ name: 'barcodes', data: SMALL.sampleNames });
    const features = group.create_group('features');
    const columns = { id: ['g', 'h'], name: ['G', 'H'], feature_type: ['Antibody Capture', 'Gene Expression'] };
    for (const [name, texts] of Object.entries(columns)) features.create_dataset({ name, data: texts, dtype: 'S20' });
  });
  expect(await readAll({ data })).toMatchObject({ sampleNames: ['a', 'b'], rows: [['h', 2, 3]] });
});

test('does not follow a link to another file', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'ontomics-'));
  writeFileSync(join(folder, 'other.h5ad'), h5ad(SMALL, 'dense'));
  const data = hdf5((file) => {
    addNames(file, SMALL);
    file.create_external_link(join(folder, 'other.h5ad'), '/X', 'X');
  });
  const { message } = await refusal(readAll({ data })).finally(() => rmSync(folder, { recursive: true }));
  expect(message).toMatch(/outside the file|damaged/);
});

test.each([
  ['cut short', () => CELLS.subarray(0, 20_000), 'it was cut short'],
  ['backed by another', () => readFileSync('test/fixtures/formats/outside.h5ad.gz'), 'outside the file'],
  ['too large', () => h5ad(SMALL, 'csr', [900_000, 60_000]), 'beyond the limit'],
  ['loom', () => hdf5((file) => file.create_group('row_attrs')), 'a loom file. Convert it'],
])('refuses a file that is %s', async (_, bytes, message) => {
  expect((await refusal(readAll({ data: bytes() }))).message).toContain(message);
});

test('a damaged file is read or refused with a FormatError', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 40, maxLength: 40 }), async (edits) => {
      const data = Buffer.from(CELLS);
      for (const [at, byte] of edits) data[8 + (at % (data.length - 8))] = byte;
      const error = await readAll({ data }).then(
        () => null,
        (reason) => reason,
      );
      expect(error instanceof FormatError ? null : error).toBeNull();
    }),
    { seed: 2, numRuns: 2 },
  );
});
