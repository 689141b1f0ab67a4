import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { FormatError } from '../../src/formats/FormatError.js';
import { Transposer } from '../../src/formats/matrix/Transposer.js';
import { readAnnotations } from '../../src/formats/readAnnotations.js';
import { readGeneInfo } from '../../src/formats/readGeneInfo.js';
import { readProbeMap } from '../../src/formats/readProbeMap.js';
import { fileOf, readAll, refusal, tabbed } from './files.js';
import * as write from './writers.js';

const count = fc.oneof(fc.constant(0), fc.nat(1e6));
const anyValue = fc.oneof(
  count,
  fc.double({ noDefaultInfinity: true }).map((value) => value + 0),
  fc.constant(NaN),
);
const matrixOf = (value) =>
  fc
    .tuple(fc.integer({ min: 2, max: 5 }), fc.integer({ min: 1, max: 8 }))
    .chain(([samples, genes]) =>
      fc.array(fc.array(value, { minLength: samples, maxLength: samples }), { minLength: genes, maxLength: genes }),
    )
    .map((values) => ({
      sampleNames: values[0].map((_, sample) => `S${sample + 1}`),
      rows: values.map((row, gene) => [`ENSG0000${gene}`, ...row]),
    }));
const single = (writer) => async (matrix) => ({ data: await writer(matrix) });

const FORMATS = [
  ['GCT 1.2', single(write.gct), anyValue],
  ['GCT 1.3', single(write.gct13), anyValue],
  ['PCL', single(write.pcl), anyValue],
  ['GEO series matrix', single(write.series), anyValue],
  [
    'Excel workbook',
    single(({ sampleNames, rows }) => write.xlsx({ a: [['gene', ...sampleNames], ...rows] })),
    anyValue,
  ],
  ['featureCounts', single(write.featureCounts), count],
  ['MatrixMarket', write.tenX, anyValue],
  ['table without a header', write.htseq, count],
  ['GDC STAR counts', write.gdcStar, count],
];
const SMALL = {
  sampleNames: ['S1', 'S2'],
  rows: [
    ['ENSG01', 10, 0],
    ['ENSG02', 35, 47],
    ['ENSG03', 0, 123],
  ],
};
const edit = fc.tuple(fc.nat(), fc.nat(6), fc.constantFrom('', ...'\t\n\r ,;"#!%<-.09x\0é'));

describe.each(FORMATS)('%s', (format, writeFiles, value) => {
  test('is read back, gzipped or not', async () => {
    await fc.assert(
      fc.asyncProperty(matrixOf(value), fc.boolean(), async (matrix, packs) => {
        const files = Object.entries(await writeFiles(matrix)).map(([name, bytes]) => [
          name,
          packs ? gzipSync(bytes) : bytes,
        ]);
        expect(await readAll(Object.fromEntries(files.reverse()))).toMatchObject({ format, ...matrix });
      }),
      { seed: 1, numRuns: 15 },
    );
  });

  test('when damaged, is read or refused with a FormatError', async () => {
    const files = await writeFiles(SMALL);
    const names = fc.constantFrom(...Object.keys(files));
    await fc.assert(
      fc.asyncProperty(
        names,
        fc.array(edit, { maxLength: 4 }),
        fc.option(fc.nat(), { freq: 2 }),
        async (name, edits, cut) => {
          const bytes = [...Buffer.from(files[name])];
          for (const [at, removed, added] of edits)
            bytes.splice(at % (bytes.length + 1), removed, ...Buffer.from(added));
          const error = await readAll({
            ...files,
            [name]: cut === null ? bytes : bytes.slice(0, cut % (bytes.length + 1)),
          }).then(
            () => null,
            (reason) => reason,
          );
          expect(error instanceof FormatError ? null : error).toBeNull();
        },
      ),
      { seed: 2, numRuns: 40 },
    );
  });
});

test.each(FORMATS.filter(([format]) => !['PCL', 'featureCounts'].includes(format)))(
  '%s that is cut at any line end is refused',
  async (_, writeFiles) => {
    const files = await writeFiles(SMALL);
    const [name] = Object.keys(files);
    const bytes = Buffer.from(files[name]);
    const ends = [...bytes.keys()].filter((at) => bytes[at] === 10 && at < bytes.length - 1);
    for (const end of [...ends, 30]) {
      expect(await refusal(readAll({ ...files, [name]: bytes.subarray(0, end + 1) }))).toMatchObject({
        code: 'BAD_FILE',
      });
    }
  },
);

test('values that outgrow their buffers come back from the scratch file', () => {
  const [labels, sampleCount] = [['a', 'b', 'c'], 10_000];
  const valueAt = (row, sample) => (sample % 7 === row ? 0 : sample === 5 ? NaN : row + sample / 3);
  const transposer = new Transposer(labels);
  for (let sample = 0; sample < sampleCount; sample++)
    labels.forEach((_, row) => transposer.add(row, sample, valueAt(row, sample)));
  const rows = [...transposer.contents(sampleCount).rows];
  transposer.close();
  expect(rows.map(({ values }) => values.join())).toEqual(
    labels.map((_, row) => Array.from({ length: sampleCount }, (_, sample) => valueAt(row, sample)).join()),
  );
});

test('rows that share a band keep their places', () => {
  const labels = Array.from({ length: 2500 }, (_, row) => `g${row}`);
  const transposer = new Transposer(labels);
  for (const sample of [1, 0]) labels.forEach((_, row) => transposer.add(row, sample, row * 2 + sample));
  expect([...transposer.contents(2).rows].map(({ label, values }) => [label, ...values].join())).toEqual(
    labels.map((label, row) => [label, row * 2, row * 2 + 1].join()),
  );
});

describe('annotations', () => {
  const pair = fc.tuple(
    fc.integer({ min: 100, max: 999 }).map(String),
    fc.nat(9_999_999).map((id) => `GO:${String(id).padStart(7, '0')}`),
  );
  const pairs = fc.uniqueArray(pair, { minLength: 1, selector: String });
  test.each([
    [
      'GAF',
      ([gene, term]) => [
        'DB',
        gene,
        'S',
        'enables',
        term,
        'P:1',
        'IDA',
        'DB:1',
        'F',
        '',
        '',
        'gene',
        'taxon:7',
        '1',
        'DB',
      ],
    ],
    ['GENE2GO', ([gene, term]) => [7, gene, term, 'IDA', '-', 'a term', '-', 'Function']],
    ['TABLE', (cells) => cells],
    ['TABLE', (cells) => cells.toReversed()],
  ])('are read back from %s', async (format, line) => {
    await fc.assert(
      fc.asyncProperty(pairs, async (written) => {
        const read = await readAnnotations(fileOf(tabbed(...written.map(line))));
        expect([read.format, read.annotations.map(({ gene, term }) => [read.genes[gene].accession, term])]).toEqual([
          format,
          written,
        ]);
      }),
      { seed: 3, numRuns: 20 },
    );
  });
});

const symbol = fc.stringMatching(/^[A-Z][A-Z0-9]{2,5}-\d$/);

test('gene_info is read back', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(symbol, fc.uniqueArray(symbol)), { minLength: 1 }), async (genes) => {
      const lines = genes.map(([name, synonyms], id) => [7, id + 1, name, '-', synonyms.join('|') || '-', ...'-----']);
      const read = await readGeneInfo(fileOf(tabbed(...lines)), { taxon: 7 });
      expect(read.map((gene) => [gene.symbol, gene.synonyms])).toEqual(genes);
    }),
    { seed: 4, numRuns: 20 },
  );
});

test.each([
  ['a plain table', (rows) => tabbed(['probe', 'symbol', 'title'], ...rows)],
  ['a chip file', (rows) => tabbed(['Probe Set ID', 'Gene Symbol', 'Gene Title'], ...rows)],
  [
    'a GEO platform',
    (rows) =>
      tabbed(['^PLATFORM = GPL1'], ['#ID = "a'], ['!platform_table_begin'], ['ID', 'Gene Symbol', 'Title'], ...rows, [
        '!platform_table_end',
      ]),
  ],
])('a probe map is read back from %s', async (_, writeMap) => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.uniqueArray(symbol, { minLength: 1, maxLength: 3 }), { minLength: 1 }),
      async (genes) => {
        const text = writeMap(genes.map((names, probe) => [`${probe}_at`, names.join(' /// '), 'kinase, putative']));
        expect([...(await readProbeMap(fileOf(text))).identifiers]).toEqual(
          genes.map((names, probe) => [`${probe}_at`, names]),
        );
      },
    ),
    { seed: 5, numRuns: 20 },
  );
});
