import { readFileSync } from 'node:fs';
import { readGeneList } from '../../src/formats/readGeneList.js';
import { readProbeMap } from '../../src/formats/readProbeMap.js';
import { fileOf, namedFile, readAll, refusal } from './files.js';
import { STYLES, workbookParts, xlsx, zip } from './writers.js';

const VALUES = [
  ['gene', 'a', 'b'],
  ['g', 1.5, 2],
  ['h', 3, 4],
];
const read = async (rows) => readAll({ 'book.xlsx': await xlsx({ one: rows }) });
/** 2 September 2023, as days since 1900. */
const SEPTEMBER_2 = 45171;

test("reads openpyxl's workbook, with its cover, values and samples", async () => {
  const book = readFileSync('test/fixtures/formats/study.xlsx');
  expect(await readAll({ book })).toMatchObject({
    sampleNames: ['01005', 'S 2'],
    rows: [
      ['TP53', 0.1, 1e-7],
      ['2-Sep', 3, NaN],
      ['a "b" & <c>', -4, 123456789.25],
    ],
    tables: { names: ['About', 'Values', 'Samples'], chosen: 'Values' },
    attributes: { taken: ['2020-01-31', '2020-02-01 09:30:00'], treated: ['FALSE', 'TRUE'] },
  });
});

test('as a sample sheet is the worksheet that names the samples', async () => {
  const samples = namedFile(
    's',
    await xlsx({
      notes: [['About'], ['text']],
      samples: [
        ['id', 'arm'],
        ['b', 'y'],
        ['a', 'x'],
      ],
    }),
  );
  expect((await readAll({ m: 'gene,a,b\ng,1,2\n' }, { samples })).attributes).toEqual({ arm: ['x', 'y'] });
});

test('skips a title and empty rows, and gives the row of a fault', async () => {
  expect((await read([['Table S1'], [], ...VALUES])).rows).toEqual(VALUES.slice(1));
  expect(await refusal(read([['Table S1'], [], ...VALUES, [], ['i', 5, 'oops']]))).toMatchObject({
    line: 7,
    column: 3,
  });
});

test('keeps every digit, leading zeros that are shown, and dates as dates', async () => {
  const { sampleNames, rows } = await read([
    ['gene', { value: 1005, style: STYLES.padded }, 'b'],
    [{ value: SEPTEMBER_2, style: STYLES.dayMonth }, { value: 1.23456, style: STYLES.rounded }, 1],
    [{ value: SEPTEMBER_2, style: STYLES.date }, 2, { xml: 't="e"><v>#N/A</v>' }],
    [{ value: 37500, style: STYLES.monthYear }, { xml: '><f>1+2</f><v>3</v>' }, 4],
    [{ xml: 't="inlineStr"><is><r><t>TP</t></r><r><t>53</t></r><rPh><t>x</t></rPh></is>' }, 5, 6],
  ]);
  expect(sampleNames).toEqual(['01005', 'b']);
  expect(rows).toEqual([
    ['2-Sep', 1.23456, 1],
    ['2023-09-02', 2, NaN],
    ['Sep-02', 3, 4],
    ['TP53', 5, 6],
  ]);
});

test.each([
  [{ value: SEPTEMBER_2, style: STYLES.dayMonth }, '"2-Sep" under "b" is not a number'],
  [{ xml: '><f>B2*2</f>' }, '"=B2*2" under "b" is not a number'],
  [{ xml: 't="e"><v>#DIV/0!</v>' }, '"#DIV/0!" under "b" is not a number'],
])('refuses the value %j', async (value, message) => {
  expect((await refusal(read([...VALUES, ['i', 5, value]]))).message).toContain(message);
});

test('reads the worksheet that is asked for', async () => {
  const files = {
    book: await xlsx({
      raw: VALUES,
      TPM: [
        ['gene', 'a', 'b'],
        ['g', 7, 8],
      ],
    }),
  };
  expect((await readAll(files)).notes).toContain('Read the worksheet "raw", not "TPM"');
  expect((await readAll(files, { table: 'tpm' })).rows).toEqual([['g', 7, 8]]);
  expect((await refusal(readAll(files, { table: 'x' }))).message).toContain('Choose one of "raw", "TPM"');
});

test('serves as a probe map and as a gene list', async () => {
  const file = fileOf(
    await xlsx({
      one: [
        ['probe', 'entrez'],
        ['p1', 100000],
        ['p2', 7],
      ],
    }),
  );
  expect([...(await readProbeMap(file)).identifiers]).toEqual([
    ['p1', ['100000']],
    ['p2', ['7']],
  ]);
  expect((await readGeneList(file)).genes).toEqual(['p1', 'p2']);
});

describe('is refused', () => {
  const parts = workbookParts({ one: VALUES });
  const SHEET = 'xl/worksheets/sheet0.xml';
  const messageOf = async (bytes) => (await refusal(readAll({ book: await bytes }))).message;

  test('if a digit has changed since it was packed', async () => {
    const bytes = await zip(parts, { compress: false });
    bytes.write('7', bytes.indexOf('1.5'));
    expect(await messageOf(bytes)).toContain('checksum');
  });

  test('if it asks for an entity from outside', async () => {
    const texts = '<!DOCTYPE sst [<!ENTITY e SYSTEM "package.json">]><sst><si><t>&e;</t></si></sst>';
    expect(await messageOf(zip({ ...parts, 'xl/sharedStrings.xml': texts }))).toContain('undefined entity');
  });

  test('if a part declares a size that no real one unpacks to', async () => {
    const bytes = await zip(parts);
    // In the archive's directory, an entry's unpacked size lies 22 bytes before its name.
    bytes.writeUInt32LE(4e9, bytes.lastIndexOf(SHEET) - 22);
    expect(await messageOf(bytes)).toContain('500 times its size');
  });

  test('if a part is larger than it declares', async () => {
    const bytes = await zip(parts);
    bytes.writeUInt32LE(10, bytes.lastIndexOf(SHEET) - 22);
    expect(await messageOf(bytes)).toContain('damaged');
  });

  test.each([
    [{ 'counts.tsv': 'gene\ta\n' }, 'a zip archive. Unpack it'],
    [{ 'content.xml': '<a/>' }, 'another format than xlsx'],
  ])('if it is another archive (%#)', async (others, message) => {
    expect(await messageOf(zip(others))).toContain(message);
  });
});
